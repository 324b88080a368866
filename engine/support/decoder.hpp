#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <type_traits>

namespace tavli {

/// Turns a stream of bytes into UTF-8, by iconv.
class Decoder {
 public:
  /// Throws InputError if there is no encoding of that name.
  explicit Decoder(const std::string& encoding);

  /// Takes the whole characters off the front of `bytes`. What is no character becomes U+FFFD.
  std::string decode(std::string& bytes);

 private:
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_;
};

}  // namespace tavli
