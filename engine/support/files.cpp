#include "engine/support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/random.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

std::system_error write_failure(const Path& path) {
  const int cause = errno;
  return {cause, std::generic_category(), "cannot write " + quote(path.string())};
}

bool write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

Descriptor open_folder(const Path& folder) {
  return Descriptor(::open(folder.empty() ? "." : folder.c_str(), O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::optional<Path> user_data_folder() {
  const char* data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && *data != '\0') return Path(data) / "tavli";
  if (const char* home = std::getenv("HOME")) return Path(home) / ".local/share/tavli";
  return std::nullopt;
}

Descriptor open_for_reading(const Path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError("cannot read {}: it is a folder", quote(path.string()));
  }
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) {
    throw InputError("cannot read {}: {}", quote(path.string()), std::strerror(errno));
  }
  return file;
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  const Descriptor file = open_for_reading(path);
  const auto check_size = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw InputError("{} is too large: the limit is {} bytes", quote(path.string()), max_bytes);
  };
  std::string bytes;
  struct stat status{};
  if (::fstat(file.get(), &status) == 0) {
    check_size(status.st_size);
    bytes.reserve(status.st_size);
  }
  std::array<char, 1 << 16> block;
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) {
      throw InputError("cannot read {}: {}", quote(path.string()), std::strerror(errno));
    }
    bytes.append(block.data(), count);
    check_size(bytes.size());
  }
  return bytes;
}

Path part_file(const Path& path) {
  return path.parent_path() /
         fmt::format(".tavli-{:016x}.part", checksum(path.filename().native()));
}

void replace_file(const Path& path, std::string_view bytes, Sync sync) {
  std::error_code no_link;
  const Path target =
      std::filesystem::is_symlink(path, no_link) ? std::filesystem::weakly_canonical(path) : path;
  const Path beside = part_file(target);
  const Descriptor file(::open(beside.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file.get() < 0) throw write_failure(path);
  if (struct stat old{}; ::stat(target.c_str(), &old) == 0) ::fchmod(file.get(), old.st_mode);
  if (!write_all(file, bytes) || (sync == Sync::kYes && ::fsync(file.get()) != 0) ||
      ::rename(beside.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    ::unlink(beside.c_str());
    errno = cause;
    throw write_failure(path);
  }
  if (sync == Sync::kYes) sync_folder(target.parent_path());
}

void sync_folder(const Path& folder) {
  const Descriptor opened = open_folder(folder);
  // EINVAL is a file system that has no such thing.
  if (opened.get() >= 0 && ::fsync(opened.get()) != 0 && errno != EINVAL) {
    throw write_failure(folder);
  }
}

void refresh_file(const Path& path, std::string_view bytes) {
  std::error_code missing;
  const bool same_size = std::filesystem::file_size(path, missing) == bytes.size();
  if (!same_size || read_file(path, bytes.size()) != bytes) replace_file(path, bytes);
}

void refuse_to_overwrite(const Path& path, bool force, std::span<const std::string> inputs) {
  std::error_code ignored;
  const std::string name = quote(path.string());
  if (open_folder(path.parent_path()).get() < 0) {
    throw InputError("cannot write {}: its folder does not exist", name);
  }
  if (!std::filesystem::exists(path, ignored)) return;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    throw InputError("cannot write {}: it is not a plain file", name);
  }
  const bool picture = path.extension() == ".html" || path.extension() == ".svg";
  const Path folder = std::filesystem::weakly_canonical(path).parent_path();
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(path, input, ignored) ||
        (!picture && std::filesystem::equivalent(folder, input, ignored))) {
      throw InputError("cannot write {}: it is one of this command's inputs", name);
    }
  }
  if (!force) throw InputError("{} already exists: add --force to replace it", name);
}

bool has_files(const Path& folder) {
  std::error_code ignored;
  const std::filesystem::directory_iterator entries(folder, ignored);
  return std::any_of(begin(entries), end(entries),
                     [](const auto& entry) { return entry.path().extension() != ".part"; });
}

void append_line(const Path& path, std::string_view line) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file.get() < 0) throw write_failure(path);
  const off_t end = ::lseek(file.get(), 0, SEEK_END);
  if (write_all(file, std::string(line) + '\n')) return;
  const int cause = errno;
  std::error_code ignored;
  std::filesystem::resize_file(path, end, ignored);
  errno = cause;
  throw write_failure(path);
}

void recover_log(const Path& path, const std::function<void(const std::string&)>& read) {
  std::ifstream log(path, std::ios::binary);
  for (std::string line; std::getline(log, line);) {
    if (log.eof()) {
      std::filesystem::resize_file(path, std::filesystem::file_size(path) - line.size());
    } else {
      read(line);
    }
  }
}

FolderLock::FolderLock(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  folder_ = open_folder(folder);
  if (error || folder_.get() < 0) {
    throw InputError("cannot use {} as a folder: {}", quote(folder.string()),
                     error ? error.message() : std::strerror(errno));
  }
  if (::flock(folder_.get(), LOCK_EX | LOCK_NB) == 0) return;
  if (errno == EWOULDBLOCK) {
    throw InputError("{} is in use by another tavli process", quote(folder.string()));
  }
  throw InputError("cannot lock {} against other tavli processes: {}; use another file system",
                   quote(folder.string()), std::strerror(errno));
}

}  // namespace tavli
