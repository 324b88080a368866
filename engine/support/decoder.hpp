#pragma once

#include <iconv.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace tavli {

/// Turns a stream of bytes into UTF-8, by iconv.
class Decoder {
 public:
  /// Throws InputError if there is no encoding of that name.
  explicit Decoder(const std::string& encoding);

  /// For a file that starts with these bytes: by its byte-order mark, or else `encoding` if that is
  /// not empty. Nothing for UTF-8.
  static std::optional<Decoder> for_file(std::string_view start, const std::string& encoding);

  /// Takes the whole characters off the front of `bytes`. What is no character becomes U+FFFD.
  std::string decode(std::string& bytes);

 private:
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_;
};

}  // namespace tavli
