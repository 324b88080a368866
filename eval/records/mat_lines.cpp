#include "eval/records/mat_lines.hpp"

#include <algorithm>
#include <limits>

#include "engine/support/text.hpp"

namespace tavli::eval {
namespace {

/// An entry that stands alone this far behind the row's number is in the right-hand column.
constexpr std::size_t kRightColumn = 12;

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool starts_with_roll(std::string_view word) {
  return word.size() >= 3 && is_digit(word[0]) && is_digit(word[1]) && word[2] == ':';
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// In lower case, with comments blanked out and tabs as wide as they usually look.
std::string plain_row(std::string_view line) {
  std::string row = replace_all(to_lower(line), "\t", "        ");
  for (auto open = row.find('{'); open != std::string::npos; open = row.find('{', open)) {
    const std::size_t length = std::min(row.find('}', open), row.size() - 1) - open + 1;
    row.replace(open, length, length, ' ');
  }
  return row.substr(0, row.find_first_of(";#"));
}

}  // namespace

std::optional<std::pair<std::string, std::string>> read_tag(std::string_view line) {
  if (!line.starts_with(';')) return std::nullopt;
  line = trim(line.substr(1));
  const auto open = line.find('"');
  const auto close = line.rfind('"');
  if (!line.starts_with('[') || open == close) return std::nullopt;
  return std::pair(to_lower(trim(line.substr(1, open - 1))),
                   std::string(trim(line.substr(open + 1, close - open - 1))));
}

std::optional<int> read_match_length(std::string_view line) {
  const std::string row = plain_row(line);
  const std::vector<std::string_view> words = split_words(row);
  if (words.size() != 3 || !words[1].starts_with("point") || words[2] != "match") {
    return std::nullopt;
  }
  return to_int(words[0]);
}

std::optional<int> read_game_number(std::string_view line) {
  const std::string row = plain_row(line);
  const std::vector<std::string_view> words = split_words(row);
  return words.size() == 2 && words[0] == "game" ? to_int(words[1]) : std::nullopt;
}

std::optional<Players> read_players(std::string_view line) {
  const auto last = line.rfind(':');
  if (last == std::string_view::npos || !to_int(trim(line.substr(last + 1)))) return std::nullopt;
  for (auto colon = line.find(':'); colon < last; colon = line.find(':', colon + 1)) {
    const std::string_view rest = trim(line.substr(colon + 1, last - colon - 1));
    const std::string_view score = rest.substr(0, rest.find_first_of(" \t"));
    if (!to_int(score)) continue;
    return Players{
        {std::string(trim(line.substr(0, colon))), std::string(trim(rest.substr(score.size())))},
        {*to_int(score), *to_int(trim(line.substr(last + 1)))}};
  }
  return std::nullopt;
}

std::optional<std::string> read_set_position(std::string_view line) {
  const std::size_t equals = line.find('=');
  if (replace_all(to_lower(line.substr(1, equals)), " ", "") != "setpos=") return std::nullopt;
  const std::string_view value = line.substr(equals + 1);
  return std::string(trim(value.substr(0, value.find('/'))));
}

std::optional<MatRow> read_row(std::string_view line, std::int64_t number) {
  using Kind = Entry::Kind;
  const std::string text = plain_row(line);
  std::string_view rest = text;
  const auto bracket = rest.find(')');
  const bool numbered = bracket != std::string_view::npos && to_int(trim(rest.substr(0, bracket)));
  if (numbered) rest.remove_prefix(bracket + 1);

  MatRow row;
  bool in_roll = false;
  std::string_view last_word;
  for (const std::string_view word : split_words(rest)) {
    const bool doubles = is_one_of(word, {"doubles", "redoubles"});
    const bool answers =
        is_one_of(word, {"takes", "accepts", "beavers", "raccoons", "drops", "passes", "rejects"});
    const bool ends = is_one_of(word, {"wins", "losses", "loses", "drops", "passes"});
    const bool resigns = word.starts_with("resign") || word.starts_with("concede");
    if (numbered && starts_with_roll(word)) {
      const std::size_t column = word.data() - rest.data();
      row.entries.push_back({Kind::kRoll, number, std::string(word.substr(3)),
                             row.width++ > 0 || column >= kRightColumn ? 1 : 0,
                             std::string(word.substr(0, 2))});
      in_roll = true;
    } else if (doubles || answers || ends || resigns) {
      row.doubles += doubles;
      row.answers += answers;
      if (ends || resigns) row.entries.push_back({ends ? Kind::kEnd : Kind::kResignation, number});
      ++row.width;
      in_roll = false;
    } else if (in_roll) {
      row.entries.back().text.append(" ").append(word);
    } else if (row.width == 0 || word.find_first_of(":/") != std::string_view::npos) {
      return std::nullopt;
    } else if (last_word == "wins" || word == "match") {
      row.points = word == "match" ? std::numeric_limits<int>::max() : to_int(word);
    }
    last_word = word;
  }
  if (const std::size_t mark = line.find_first_of(";#{"); mark != std::string_view::npos) {
    row.entries.push_back({Kind::kRowComment, number,
                           (line[mark] == '{' ? "; " : "") + std::string(line.substr(mark))});
  }
  return row;
}

}  // namespace tavli::eval
