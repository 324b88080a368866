#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "eval/records/record.hpp"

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

struct RollEntry {
  Seat seat = 0;
  std::string dice;
  std::string play;
};

struct MatRow {
  std::vector<RollEntry> rolls;
  int cube_actions = 0;
  bool ends_game = false;  ///< A win, a loss, a resignation or a dropped double.
};

/// `12) 31: 8/5 6/5    Doubles => 2`, or a result with no number before it.
std::optional<MatRow> read_row(std::string_view line);

}  // namespace tavli::eval
