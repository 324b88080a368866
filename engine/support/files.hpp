#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tavli {

using Path = std::filesystem::path;

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

/// Where tavli keeps a user's own files: in `$XDG_DATA_HOME`. Nothing if they have no home.
std::optional<Path> user_data_folder();

/// Opens a user's file for reading. Throws InputError, with the reason, if it cannot.
Descriptor open_for_reading(const Path& path);

/// The bytes of a file. Throws InputError if it cannot be read or is longer than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);

/// Whether a file must outlast a power cut too, which takes milliseconds.
enum class Sync { kYes, kNo };

/// Where `replace_file` writes first: a name that is nobody else's, and the same every time, so
/// that kills leave at most one behind.
Path part_file(const Path& path);

/// Replaces a file whole: written beside, synced, renamed. It keeps its mode, and any symbolic link
/// to it. On failure the old file stands.
void replace_file(const Path& path, std::string_view bytes, Sync sync = Sync::kYes);

/// The same, unless the file already holds these bytes.
void refresh_file(const Path& path, std::string_view bytes);

/// Makes the renames in a folder outlast a power cut.
void sync_folder(const Path& folder);

/// Throws InputError if the file exists and the user has not said `--force`, or it has no folder,
/// or it is one of the `inputs`, or a model in one of them.
void refuse_to_overwrite(const Path& path, bool force, std::span<const std::string> inputs = {});

/// Whether anything is in the folder, leaving aside what an interrupted `replace_file` left.
bool has_files(const Path& folder);

/// Appends one line to a log, which is made if need be. On failure the log stands as it was.
void append_line(const Path& path, std::string_view line);

/// Calls `read` for each line of a log, if there is one. A torn last line is cut from the file.
void recover_log(const Path& path, const std::function<void(const std::string&)>& read);

/// Keeps other processes out of a folder, which it makes if need be, until it is destroyed or
/// the process dies. Throws InputError if another process holds the folder, or it cannot be locked.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder);

 private:
  Descriptor folder_;
};

}  // namespace tavli
