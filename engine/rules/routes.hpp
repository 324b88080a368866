#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/rules/plays.hpp"

namespace tavli {

/// The moves by which one checker goes from a point to another.
using Route = std::vector<Move>;

/// A play that a person is making at a board, one move at a time.
struct PlaySoFar {
  std::vector<Position> positions;  ///< After each of its moves, with the mover still on roll.
  std::vector<int> dice_left;
  /// Every way for a checker to go on that is part of a legal play: one for each two points, the
  /// shortest, and then the one with the fewest hits on its way. The play is whole if there is
  /// none.
  std::vector<Route> routes;
};

/// Only `from` and `to` of the moves count. Nothing if they begin no legal play.
std::optional<PlaySoFar> play_so_far(const Rules& rules, const Position& position, Dice dice,
                                     std::span<const Move> moves);

}  // namespace tavli
