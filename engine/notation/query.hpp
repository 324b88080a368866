#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/dice.hpp"
#include "engine/rules/position.hpp"

namespace tavli {

/// A position that a user asks about, before or after the roll.
struct Query {
  Game game{};
  Position position;
  std::optional<Dice> dice{};
  bool dice_from_id = false;
  std::string note{};  ///< What the ID held that tavli ignores; empty if nothing.
};

/// Reads a position in any notation: ours, an XGID or a GNU Backgammon ID. Throws InputError.
Query parse_position(std::string_view text);

/// Reads `POSITION [DICE]`, where DICE replaces an ID's own. Both parts may hold spaces.
/// Throws InputError.
Query parse_query(std::string_view line);

}  // namespace tavli
