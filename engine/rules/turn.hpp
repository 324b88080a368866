#pragma once

#include "engine/rules/outcome.hpp"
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
template <Game kGame>
class Turn {
 public:
  constexpr Turn(const Rules& rules, const Position& position)
      : position_(position),
        open_(kBoard - position.closed()),
        targets_(position.targets()),
        lenient_(kGame == Game::kPortes ? rules.hit_and_run : rules.bear_off_pinned) {}

  /// The checkers as they stand, with the mover still on roll.
  constexpr const Position& position() const { return position_; }

  constexpr bool game_over() const {
    if constexpr (kGame == Game::kPortes) return position_.us.occupied().empty();
    return outcome_of(position_).has_value();
  }

  /// The places from which the die can be played.
  constexpr PointSet sources(int die) const {
    const Side& us = position_.us;
    PointSet free = us.occupied();
    if constexpr (kGame == Game::kPortes) {
      if (free.contains(kBar)) return PointSet::of(kBar) & open_.up(die);
      free -= home_hits_ - us.made();
    } else {
      free -= us.pinned();
    }
    PointSet playable = open_.up(die);
    if (may_bear_off()) playable |= PointSet::of(std::min(die, us.occupied().highest()));
    return free & playable;
  }

  /// Plays the die from one of its `sources`.
  constexpr Move move(Point from, int die) {
    auto& [us, them] = position_;
    const Point to = destination(from, die);
    const bool hits = targets_.contains(to);
    us.remove(from);
    us.add(to);
    if (hits) targets_ -= PointSet::of(to);
    if constexpr (kGame == Game::kPortes) {
      if (hits) {
        them.remove(opposite(to));
        them.add(kBar);
        if (!lenient_) home_hits_ |= PointSet::of(to) & kHome;
      }
    } else {
      if (hits) them.pin(opposite(to));
      if (them.pinned().contains(opposite(from)) && !us.occupied().contains(from)) {
        them.release(opposite(from));
        targets_ |= PointSet::of(from);
      }
    }
    return {from, to, hits};
  }

 private:
  constexpr bool may_bear_off() const {
    const Side& us = position_.us;
    return us.all_home() && (kGame == Game::kPortes || lenient_ || us.pinned().empty());
  }

  Position position_;
  PointSet open_;       // Where we may stop. Our own moves never change it.
  PointSet targets_;    // Where stopping hits or pins.
  PointSet home_hits_;  // Portes: the points that the hit-and-run ban forbids us to empty.
  bool lenient_;        // The game's option: hit and run, or bearing off while pinned.
};

/// Calls `function` with the Turn of the right game: the one place that branches on it.
template <class Function>
constexpr decltype(auto) with_turn(const Rules& rules, const Position& position,
                                   Function&& function) {
  if (rules.game == Game::kPortes) return function(Turn<Game::kPortes>(rules, position));
  return function(Turn<Game::kPlakoto>(rules, position));
}

}  // namespace tavli
