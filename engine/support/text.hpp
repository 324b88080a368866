#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tavli {

std::string_view trim(std::string_view text);

/// Lowers ASCII letters and leaves every other byte alone.
std::string to_lower(std::string_view text);

/// The pieces between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of characters between spaces and tabs.
std::vector<std::string_view> split_words(std::string_view text);

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// The whole text as a decimal number, or nothing.
std::optional<int> to_int(std::string_view text);

/// Valid UTF-8 without control characters: anything else becomes U+FFFD, and a tab a space.
std::string printable(std::string_view text);

/// A user's text for a one-line message: printable, cut if long, in single quotes.
std::string quote(std::string_view text);

/// The text as one word of a shell command.
std::string shell_word(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

}  // namespace tavli
