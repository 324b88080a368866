#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "engine/support/decoder.hpp"
#include "engine/support/files.hpp"

namespace tavli {

struct Line {
  std::int64_t number = 0;  ///< From 1.
  std::string text;         ///< Without its line end.
  bool too_long = false;    ///< The text stops at LineReader::kMaxLineBytes.
};

/// Reads text as people save it: UTF-8, or UTF-16 after its byte-order mark, with LF, CRLF
/// or CR line ends. UTF-16 becomes UTF-8, and no-break spaces become plain ones.
/// Memory is constant, and a line is returned as soon as it has arrived.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = 4096;

  /// Reads a file, or standard input for `-`. Throws InputError if it cannot be opened.
  /// `encoding` is that of a file without a byte-order mark, if it is not UTF-8.
  explicit LineReader(const Path& path, std::string encoding = "");

  /// Reads the bytes of a file that is already in memory.
  static LineReader from_bytes(std::string bytes);

  /// Throws InputError on a zero byte or a line of over a megabyte, since that is no text file.
  std::optional<Line> next();

  /// Whether more text has already arrived, so that `next` is unlikely to wait.
  bool has_buffered_input() const;

 private:
  LineReader() = default;
  bool read_more();
  void decode();

  Descriptor file_;
  std::string encoding_;
  std::string bytes_;  // Not yet decoded.
  std::string text_;
  std::size_t offset_ = 0;
  bool started_ = false;
  std::optional<Decoder> decoder_;  // Nothing for UTF-8.
  bool after_carriage_return_ = false;
  std::int64_t lines_read_ = 0;
};

}  // namespace tavli
