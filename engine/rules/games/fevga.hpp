#pragma once

#include "engine/rules/games/description.hpp"
#include "engine/rules/outcome.hpp"
#include "engine/rules/turn.hpp"

namespace tavli {

/// The sides run the same way round from opposite corners, and one checker closes a point.
struct Fevga {
  static constexpr Description kDescription{
      .name = "fevga",
      .title = "Fevga",
      .greek_name = "φεύγα",
      .option = {"shut-in", "all six points ahead of the opponent's start may be held"},
      .start = side_of({{24, kCheckers}}),
      .has_bar = false,
      .has_pins = false,
      .starter = {{0.4506F, 0.13385F, 0.3649F, 0.05065F, 0}}};

  /// Where the opponent starts.
  static constexpr Point kHalfway = 12;

  /// The opponent's number for my point.
  static constexpr Point across(Point point) {
    return point > kHalfway ? point - kHalfway : point + kHalfway;
  }
  static constexpr PointSet across(PointSet points) {
    return (points.up(kHalfway) | points.down(kHalfway)) & kBoard;
  }

  static constexpr PointSet closed(const Position& position) {
    return across(position.them.occupied());
  }

  static constexpr bool has_contact(const Position& position) {
    return (position.us.occupied() | position.them.occupied()).highest() > kHalfway;
  }

  static constexpr OutcomeSet outcomes_in_contact(const Position& position) {
    return outcome_set(true, position.them.off() == 0, true, position.us.off() == 0, false);
  }

  /// The point of a first checker that has yet to pass the opponent's start, if there is one.
  static constexpr PointSet first_checker(const Side& side) {
    return side.count(24) == kCheckers - 1 ? side.occupied() & PointSet::between(kHalfway, 23)
                                           : PointSet();
  }

  /// The points from which a side may move.
  static constexpr PointSet movers(const Side& side) {
    const PointSet first = first_checker(side);
    return first.any() ? first : side.occupied();
  }

  class Turn : public BasicTurn {
   public:
    static constexpr bool kJudgesEndings = true;

    constexpr Turn(const Position& position, bool shut_in)
        : BasicTurn(position, closed(position)), shut_in_(shut_in) {}

    constexpr PointSet sources(int die) const {
      return movers(position().us) & playable(die, position().us.all_home());
    }

    constexpr Move move(Point from, int die) { return {from, advance(from, die)}; }

    constexpr bool may_free_others() const { return first_checker(position().us).any(); }

    constexpr std::string_view objection(Point from, int /*die*/) const {
      return movers(position().us).contains(from)
                 ? ""
                 : "the first checker must pass the opponent's start, on 12, before another moves";
    }

    constexpr std::string_view ban(const Position& after) const {
      const auto makes = [&](PointSet wall) {
        return (wall - after.them.occupied()).empty() && (wall - position().us.occupied()).any();
      };
      if (makes(PointSet::between(19, 24)))
        return "a play may not hold all six points from 19 to 24";
      if (!shut_in_ && makes(PointSet::between(6, 11)) && after.us.occupied().contains(24)) {
        return "a play may not hold all six points from 6 to 11 while the opponent has a checker "
               "on their start (--shut-in allows it)";
      }
      return "";
    }

    constexpr std::string_view last_resort(const Position& after) const {
      return can_move(Turn(after, shut_in_))
                 ? ""
                 : "a play must leave the opponent a move, if any play does";
    }

   private:
    bool shut_in_;
  };
};

}  // namespace tavli
