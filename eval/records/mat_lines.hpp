#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "eval/records/written.hpp"

// The kinds of line in a `.mat` record, as the various exporters write them. Each function takes
// a trimmed line, and returns nothing if it is not of that kind.

namespace tavli::eval {

/// `; [Key "Value"]`, with the key in lower case.
std::optional<std::pair<std::string, std::string>> read_tag(std::string_view line);

/// `7 point match`.
std::optional<int> read_match_length(std::string_view line);

/// `Game 3`.
std::optional<int> read_game_number(std::string_view line);

struct Players {
  std::array<std::string, 2> names;
  std::array<int, 2> score;
};

/// `Anna : 0    Boris : 2`.
std::optional<Players> read_players(std::string_view line);

/// `; Set Pos=BOARD/CUBE`: the board.
std::optional<std::string> read_set_position(std::string_view line);

struct MatRow {
  std::vector<Entry> entries;
  int width = 0;  ///< The columns that it fills.
  int doubles = 0;
  int answers = 0;
  std::optional<int> points;  ///< Won; the most there is, if that wins the match.
};

/// `12) 31: 8/5 6/5    Doubles => 2`, or a result with no number before it.
std::optional<MatRow> read_row(std::string_view line, std::int64_t number);

}  // namespace tavli::eval
