#include "engine/support/line_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {

LineReader::LineReader(const Path& path)
    : file_(path == "-" ? Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3))
                        : open_for_reading(path)) {}

LineReader LineReader::from_bytes(std::string bytes) {
  LineReader reader;
  reader.buffer_ = std::move(bytes);
  return reader;
}

bool LineReader::has_buffered_input() const {
  return buffer_.find_first_not_of(std::string_view("\r\n\0", 3), offset_) != std::string::npos;
}

bool LineReader::ensure_bytes(std::size_t count) {
  while (buffer_.size() - offset_ < count) {
    if (file_.get() < 0) return false;
    buffer_.erase(0, std::exchange(offset_, 0));
    std::array<char, 1 << 14> block;
    const ssize_t size = ::read(file_.get(), block.data(), block.size());
    if (size < 0 && errno != EINTR) throw InputError("cannot read: {}", std::strerror(errno));
    if (size == 0) file_ = Descriptor();
    if (size > 0) buffer_.append(block.data(), size);
  }
  return true;
}

void LineReader::detect_encoding() {
  encoding_ = Encoding::kUtf8;
  // A first line that is empty must not wait for a second byte.
  if (!ensure_bytes(1) || buffer_ == "\n" || !ensure_bytes(2)) return;
  if (buffer_.starts_with("\xff\xfe") || (buffer_[0] != 0 && buffer_[1] == 0)) {
    encoding_ = Encoding::kUtf16Little;
  } else if (buffer_.starts_with("\xfe\xff") || (buffer_[0] == 0 && buffer_[1] != 0)) {
    encoding_ = Encoding::kUtf16Big;
  }
}

std::optional<char32_t> LineReader::next_unit() {
  const auto take = [this] { return char32_t{static_cast<unsigned char>(buffer_[offset_++])}; };
  if (encoding_ == Encoding::kUtf8) return ensure_bytes(1) ? std::optional(take()) : std::nullopt;
  if (!ensure_bytes(2)) return std::nullopt;
  const char32_t first = take();
  const char32_t second = take();
  return encoding_ == Encoding::kUtf16Little ? second << 8 | first : first << 8 | second;
}

void LineReader::append_unit(std::string& text, char32_t unit) {
  const char32_t high = std::exchange(high_surrogate_, 0);
  if (encoding_ == Encoding::kUtf8) {
    text += static_cast<char>(unit);
  } else if ((unit & 0xfc00) == 0xd800) {
    high_surrogate_ = unit;
  } else if ((unit & 0xfc00) == 0xdc00 && high != 0) {
    append_utf8(text, 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)));
  } else {
    append_utf8(text, unit);
  }
}

std::optional<Line> LineReader::next() {
  constexpr std::size_t kHopeless = 1 << 20;
  if (encoding_ == Encoding::kUnknown) detect_encoding();
  Line line{.number = lines_read_ + 1, .text = {}};
  std::size_t units = 0;
  for (;;) {
    const std::optional<char32_t> unit = next_unit();
    if (!unit && units == 0) return std::nullopt;
    if (std::exchange(after_carriage_return_, unit == U'\r') && unit == U'\n') continue;
    if (!unit || unit == U'\n' || unit == U'\r') break;
    if (++units > kHopeless) {
      throw InputError("line {} is over a megabyte long: this is not a text file", line.number);
    }
    line.too_long = line.text.size() >= kMaxLineBytes;
    if (!line.too_long) append_unit(line.text, *unit);
  }
  ++lines_read_;
  // Marks also turn up in the middle of files that were joined with cat.
  line.text = replace_all(replace_all(std::move(line.text), "\ufeff", ""), "\u00a0", " ");
  return line;
}

}  // namespace tavli
