#include "engine/support/saved_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {

SavedFile::SavedFile(const Path& path, std::size_t max_bytes)
    : path_(path),
      max_bytes_(max_bytes),
      lock_path_(part_file(std::filesystem::weakly_canonical(path)).replace_extension(".lock")) {
  // Its last holder removes the lock file, perhaps just after we have opened it.
  for (struct stat status{}; status.st_nlink == 0; ::fstat(lock_.get(), &status)) {
    lock_ = Descriptor(::open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (lock_.get() >= 0 && ::flock(lock_.get(), LOCK_EX | LOCK_NB) == 0) continue;
    if (errno == EWOULDBLOCK) {
      throw InputError("{} is in use by another tavli process", quote(path.string()));
    }
    throw InputError("cannot write {}: {}", quote(path.string()), std::strerror(errno));
  }
  try {
    bytes_ = read();
  } catch (const InputError&) {
    ::unlink(lock_path_.c_str());
    throw;
  }
}

SavedFile::~SavedFile() {
  ::unlink(lock_path_.c_str());
}

std::optional<std::string> SavedFile::read() const {
  if (!std::filesystem::exists(path_)) return std::nullopt;
  return read_file(path_, max_bytes_);
}

void SavedFile::save(std::string bytes) {
  if (bytes == bytes_) return;
  if (const std::optional<std::string> now = read(); now && now != bytes_) {
    throw std::runtime_error(
        fmt::format("{} was changed by another program, and is left as it is: resume from it",
                    quote(path_.string())));
  }
  replace_file(path_, bytes);
  bytes_ = std::move(bytes);
}

}  // namespace tavli
