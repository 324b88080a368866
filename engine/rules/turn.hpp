#pragma once

#include <algorithm>
#include <string_view>

#include "engine/rules/position.hpp"

namespace tavli {

/// One checker and one die.
struct Move {
  Point from = 0;
  Point to = 0;
  bool hits = false;  ///< It hits or pins.

  friend constexpr bool operator==(const Move&, const Move&) = default;
};

/// Where a die takes a checker.
constexpr Point destination(Point from, int die) {
  return from > die ? from - die : kOff;
}

/// A turn in progress: the rules of a single move. How many dice must be played is for
/// `generate_plays` to say. It is cheap to copy, which is how a move is taken back.
///
/// This is what every game's Turn shares. Each adds:
///
///     Turn(position, option)
///     PointSet sources(die)          the places from which the die can be played
///     Move move(from, die)           plays it from one of those
///     string_view objection(from, die)   the game's own rule against that, if any; {} is `from`
///
/// One that `kJudgesEndings` also says, before its first move, why a play is illegal for the
/// position that it leads to, or else nothing:
///
///     string_view ban(after)           it is no play at all
///     string_view last_resort(after)   it is legal only if every play is like it
class BasicTurn {
 public:
  static constexpr bool kJudgesEndings = false;

  /// Whether the next move may free a checker on a higher point.
  static constexpr bool may_free_others() { return false; }

  /// The checkers as they stand, with the mover still on roll.
  constexpr const Position& position() const { return position_; }

  constexpr bool game_over() const { return position_.us.occupied().empty(); }

 protected:
  constexpr BasicTurn(const Position& position, PointSet closed)
      : position_(position), open_(kBoard - closed) {}

  /// The places from which the die leads to an open point.
  constexpr PointSet landing(int die) const { return open_.up(die); }

  /// Those, and the point from which it bears off.
  constexpr PointSet playable(int die, bool may_bear_off) const {
    if (!may_bear_off) return landing(die);
    return landing(die) | PointSet::of(std::min(die, position_.us.occupied().highest()));
  }

  constexpr Point advance(Point from, int die) {
    const Point to = destination(from, die);
    position_.us.remove(from);
    position_.us.add(to);
    return to;
  }

  constexpr Side& them() { return position_.them; }

 private:
  Position position_;
  PointSet open_;  // Where we may stop. Our own moves never change it.
};

/// Whether any die at all would let the side on roll move.
template <class Turn>
constexpr bool can_move(const Turn& turn) {
  for (int die = 1; die <= 6; ++die) {
    if (turn.sources(die).any()) return true;
  }
  return false;
}

}  // namespace tavli
