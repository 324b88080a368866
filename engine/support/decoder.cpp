#include "engine/support/decoder.hpp"

#include <array>
#include <cerrno>
#include <cstdint>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {

Decoder::Decoder(const std::string& encoding) : converter_(nullptr, ::iconv_close) {
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError("unknown encoding {}: iconv --list has the names", quote(encoding));
  }
  converter_.reset(converter);
}

std::optional<Decoder> Decoder::for_file(std::string_view start, const std::string& encoding) {
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return Decoder("UTF-16");
  if (encoding.empty() || start.starts_with("\ufeff")) return std::nullopt;
  return Decoder(encoding);
}

std::string Decoder::decode(std::string& bytes) {
  std::string text;
  char* from = bytes.data();
  std::size_t left = bytes.size();
  for (int cause = 0; left > 0 && cause != EINVAL;) {  // That is half a character.
    std::array<char, 4096> block;
    char* to = block.data();
    std::size_t room = block.size();
    cause = ::iconv(converter_.get(), &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
    text.append(block.data(), to);
    if (cause != EILSEQ) continue;
    text += "\ufffd";
    ++from;
    --left;
  }
  bytes.erase(0, bytes.size() - left);
  return text;
}

}  // namespace tavli
