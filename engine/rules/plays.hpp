#pragma once

#include <vector>

#include "engine/rules/dice.hpp"
#include "engine/rules/games.hpp"

namespace tavli {

/// A play is known by the position that it leads to, with the other side on roll.
using Plays = std::vector<Position>;

/// Fills `plays` with every legal play, each distinct result once, and does not allocate once the
/// buffer has grown. There is always one: a pass leads to `position.flipped()`. Plays that end the
/// game in the same way count as one. The game must not be over.
void generate_plays(const Rules& rules, const Position& position, Dice dice, Plays& plays);

/// The same into a new buffer, for where speed does not matter.
Plays legal_plays(const Rules& rules, const Position& position, Dice dice);

/// Whether two plays count as one: they lead to the same position or end the game alike.
constexpr bool same_result(const Position& a, const Position& b) {
  return a == b || (outcome_of(a) && outcome_of(a) == outcome_of(b));
}

/// Moves, in a legal order, that make up the legal play `after`. There is one for each die that
/// is played, so a pass has none.
std::vector<Move> moves_of(const Rules& rules, const Position& position, Dice dice,
                           const Position& after);

/// Whether any die at all would let the side on roll move.
bool can_ever_move(const Rules& rules, const Position& position);

}  // namespace tavli
