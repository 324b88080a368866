#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/error.hpp"

namespace tavli {

std::string_view trim(std::string_view text);

/// Lowers ASCII letters and leaves every other byte alone.
std::string to_lower(std::string_view text);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// In lower case and without accents, in any script, so that names can be compared.
std::string fold(std::string_view text);

/// The columns that UTF-8 text takes in a terminal.
std::size_t display_width(std::string_view text);

/// The pieces between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of characters between spaces and tabs.
std::vector<std::string_view> split_words(std::string_view text);

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// The whole text as a decimal number, or nothing.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  Number value{};
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

inline std::optional<int> to_int(std::string_view text) {
  return to_number<int>(text);
}

/// Valid UTF-8 without control characters: anything else becomes U+FFFD, and a tab a space.
std::string printable(std::string_view text);

/// A user's text for a one-line message: printable, cut if long, in single quotes.
std::string quote(std::string_view text);

/// A user's number. Throws InputError, with its name and its limits.
template <class Number>
Number read_number(std::string_view name, std::string_view text, Number least, Number most) {
  const std::optional<Number> number = to_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError("{} takes a {}number from {} to {}, not {}", name,
                   std::is_integral_v<Number> ? "whole " : "", least, most, quote(text));
}

/// The text as one word of a shell command, and fit to be shown.
std::string shell_word(std::string_view text);

}  // namespace tavli
