#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/notation/position_text.hpp"
#include "engine/rules/dice.hpp"

namespace tavli {

/// A position that a user asks about, before or after the roll.
struct Query {
  Game game{};
  Position position;
  std::optional<Dice> dice{};
  bool dice_from_id = false;
  std::string note{};  ///< What the ID held that tavli ignores; empty if nothing.
  bool is_id = false;
  std::string play{};  ///< One that was written after the dice, not yet read.
};

/// Reads a position in any notation: ours, an XGID or a GNU Backgammon ID. Throws InputError.
Query parse_position(std::string_view text, Numbering numbering = Numbering::kOwn);

/// Reads `POSITION [DICE [PLAY]]`, where DICE replaces an ID's own. Each part may hold spaces.
/// Throws InputError.
Query parse_query(std::string_view text, Numbering numbering = Numbering::kOwn);

/// Ignores the dice of an ID. Throws InputError if the user gave dice too.
void drop_dice(Query& query);

/// What was copied from a backgammon program, with its labels and its board, as the bare ID and
/// whatever follows that on a single line. Any other text stays as it is.
std::string bare_id(std::string_view text);

/// A line of a file of positions, without its quotes and its comment. It may be empty.
std::string query_in_line(std::string_view line);

}  // namespace tavli
