#include "engine/support/text.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <utf8proc.h>

namespace tavli {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// Takes a character off the front. A byte that starts none goes alone, and gives −1.
std::int32_t take_character(std::string_view& text) {
  std::int32_t code = -1;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  text.remove_prefix(std::max<std::ptrdiff_t>(utf8proc_iterate(bytes, std::ssize(text), &code), 1));
  return code;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const auto end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(kBlanks)));
  }
  return words;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) < 0) return false;
  }
  return true;
}

std::string fold(std::string_view text) {
  if (is_ascii(text)) return to_lower(text);
  constexpr auto kOptions =
      static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK);
  std::uint8_t* folded = nullptr;
  const std::ptrdiff_t size = utf8proc_map(reinterpret_cast<const std::uint8_t*>(text.data()),
                                           std::ssize(text), &folded, kOptions);
  const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
  return size < 0 ? to_lower(text) : std::string(folded, folded + size);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += utf8proc_charwidth(std::max(take_character(text), 0));
  return width;
}

std::string printable(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const std::string_view before = text;
    const std::int32_t code = take_character(text);
    if (code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC) {
      clean += before.substr(0, before.size() - text.size());
    } else {
      clean += code == '\t' ? " " : "\ufffd";
    }
  }
  return clean;
}

std::string quote(std::string_view text) {
  std::size_t end = 120;
  if (text.size() <= end) return "'" + printable(text) + "'";
  while (end > 0 && is_continuation(text[end])) --end;
  return "'" + printable(text.substr(0, end)) + "…'";
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("+,-./:=_").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  if (printable(text) != text) {
    std::string escaped;
    for (const char c : text) {
      escaped +=
          is_plain(c) ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(c));
    }
    return "$'" + escaped + "'";
  }
  return "'" + replace_all(std::string(text), "'", R"('\'')") + "'";
}

}  // namespace tavli
