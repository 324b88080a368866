#pragma once

#include <optional>
#include <string>

#include "engine/support/files.hpp"

namespace tavli {

/// A file that is saved again and again. No other tavli process may take it up meanwhile, and what
/// another program writes to it is never overwritten.
class SavedFile {
 public:
  /// The file need not exist. Throws InputError if it is in use, unreadable or too large.
  SavedFile(const Path& path, std::size_t max_bytes);
  SavedFile(const SavedFile&) = delete;
  SavedFile& operator=(const SavedFile&) = delete;
  ~SavedFile();

  const Path& path() const { return path_; }
  /// As last read or saved; nothing if there is no file yet.
  const std::optional<std::string>& bytes() const { return bytes_; }

  /// Throws if the file has changed since.
  void save(std::string bytes);

 private:
  std::optional<std::string> read() const;

  Path path_;
  std::size_t max_bytes_;
  Path lock_path_;  // The file itself is replaced, so it cannot carry the lock.
  Descriptor lock_;
  std::optional<std::string> bytes_;
};

}  // namespace tavli
