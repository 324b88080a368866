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

LineReader::LineReader(const Path& path, std::string encoding)
    : file_(path == "-" ? Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3))
                        : open_for_reading(path)),
      encoding_(std::move(encoding)) {}

LineReader LineReader::from_bytes(std::string bytes) {
  LineReader reader;
  reader.bytes_ = std::move(bytes);
  return reader;
}

bool LineReader::has_buffered_input() const {
  return text_.find_first_not_of("\r\n", offset_) != std::string::npos;
}

/// Moves what it can from `bytes_` to `text_`.
void LineReader::decode() {
  if (!started_) {
    if (bytes_.empty() || (file_.get() >= 0 && (bytes_ == "\xff" || bytes_ == "\xfe"))) return;
    decoder_ = Decoder::for_file(bytes_, encoding_);
    started_ = true;
  }
  text_ = decoder_ ? decoder_->decode(bytes_) : std::exchange(bytes_, {});
}

/// Refills `text_`. False at the end.
bool LineReader::read_more() {
  text_.clear();
  offset_ = 0;
  for (decode(); text_.empty() && file_.get() >= 0; decode()) {
    std::array<char, 1 << 14> block;
    const ssize_t size = ::read(file_.get(), block.data(), block.size());
    if (size < 0 && errno != EINTR) throw InputError("cannot read: {}", std::strerror(errno));
    if (size == 0) file_ = Descriptor();
    if (size > 0) bytes_.append(block.data(), size);
  }
  return !text_.empty();
}

std::optional<Line> LineReader::next() {
  constexpr std::size_t kHopeless = 1 << 20;
  Line line{.number = lines_read_ + 1, .text = {}};
  for (std::size_t length = 0;;) {
    if (offset_ == text_.size() && !read_more()) {
      if (length == 0) return std::nullopt;
      break;
    }
    const char byte = text_[offset_++];
    if (std::exchange(after_carriage_return_, byte == '\r') && byte == '\n') continue;
    if (byte == '\n' || byte == '\r') break;
    if (byte == '\0') {
      throw InputError(
          "line {} has a zero byte: this is not a text file, or is UTF-16 without a byte-order "
          "mark",
          line.number);
    }
    if (++length > kHopeless) {
      throw InputError("line {} is over a megabyte long: this is not a text file", line.number);
    }
    line.too_long = length > kMaxLineBytes;
    if (!line.too_long) line.text += byte;
  }
  ++lines_read_;
  // Marks also turn up in the middle of files that were joined with cat.
  line.text = replace_all(replace_all(std::move(line.text), "\ufeff", ""), "\u00a0", " ");
  return line;
}

}  // namespace tavli
