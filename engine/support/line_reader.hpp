#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "engine/support/files.hpp"

namespace tavli {

struct Line {
  std::int64_t number = 0;  ///< From 1.
  std::string text;         ///< Without its line end.
  bool too_long = false;    ///< The text stops at LineReader::kMaxLineBytes.
};

/// Reads text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, with LF,
/// CRLF or CR line ends. UTF-16 becomes UTF-8, and no-break spaces become plain ones.
/// Memory is constant, and a line is returned as soon as it has arrived.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = 4096;

  /// Reads a file, or standard input for `-`. Throws InputError if it cannot be opened.
  explicit LineReader(const Path& path);

  /// Reads the bytes of a file that is already in memory.
  static LineReader from_bytes(std::string bytes);

  /// Throws InputError on a line of over a megabyte, since that is no text file.
  std::optional<Line> next();

  /// Whether more text has already arrived, so that `next` is unlikely to wait.
  bool has_buffered_input() const;

 private:
  enum class Encoding { kUnknown, kUtf8, kUtf16Little, kUtf16Big };

  LineReader() = default;
  bool ensure_bytes(std::size_t count);
  void detect_encoding();
  std::optional<char32_t> next_unit();
  void append_unit(std::string& text, char32_t unit);

  Descriptor file_;
  std::string buffer_;
  std::size_t offset_ = 0;
  Encoding encoding_ = Encoding::kUnknown;
  bool after_carriage_return_ = false;
  char32_t high_surrogate_ = 0;
  std::int64_t lines_read_ = 0;
};

}  // namespace tavli
