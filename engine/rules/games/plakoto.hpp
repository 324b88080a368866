#pragma once

#include "engine/rules/games/description.hpp"
#include "engine/rules/games/head_on.hpp"
#include "engine/rules/outcome.hpp"
#include "engine/rules/turn.hpp"

namespace tavli {

/// A blot is pinned where it stands.
struct Plakoto : HeadOn {
  static constexpr Description kDescription{
      .name = "plakoto",
      .title = "Plakoto",
      .greek_name = "πλακωτό",
      .option = {"bear-off-pinned", "a checker pinned at home counts as home"},
      .start = side_of({{kMotherPoint, kCheckers}}),
      .has_bar = false,
      .has_pins = true,
      .starter = {{0.3033F, 0.23185F, 0.2836F, 0.181F, 0.00025F}}};

  static constexpr OutcomeSet outcomes_in_contact(const Position& position) {
    const auto& [us, them] = position;
    // A held mother is never let go, since her pinner can neither move on nor bear off in time:
    // the game ends as a double win for the holder, or as a tie.
    if (them.pinned().contains(kMotherPoint)) return outcome_set(false, true, false, false, true);
    if (us.pinned().contains(kMotherPoint)) return outcome_set(false, false, false, true, true);
    const bool our_mother = us.occupied().contains(kMotherPoint);
    const bool their_mother = them.occupied().contains(kMotherPoint);
    return outcome_set(true, them.off() == 0 || their_mother, true, us.off() == 0 || our_mother,
                       our_mother && their_mother);
  }

  class Turn : public BasicTurn {
   public:
    constexpr Turn(const Position& position, bool bear_off_pinned)
        : BasicTurn(position, closed(position)),
          targets_(targets(position)),
          bear_off_pinned_(bear_off_pinned) {}

    constexpr bool game_over() const { return outcome_of(position()).has_value(); }

    constexpr PointSet sources(int die) const {
      const Side& us = position().us;
      return us.free() & playable(die, us.all_home() && !waits_for_a_pin());
    }

    constexpr Move move(Point from, int die) {
      const Point to = advance(from, die);
      const bool pins = targets_.contains(to);
      if (pins) {
        targets_ -= PointSet::of(to);
        them().pin(across(to));
      }
      if (them().pinned().contains(across(from)) && !position().us.occupied().contains(from)) {
        them().release(across(from));
        targets_ |= PointSet::of(from);
      }
      return {from, to, pins};
    }

    constexpr std::string_view objection(Point from, int die) const {
      if (position().us.pinned().contains(from)) return "the checker on {} is pinned";
      return die >= from && position().us.all_home() && waits_for_a_pin()
                 ? "no bearing off while a checker is pinned (--bear-off-pinned allows it)"
                 : "";
    }

   private:
    constexpr bool waits_for_a_pin() const {
      return !bear_off_pinned_ && position().us.pinned().any();
    }

    PointSet targets_;
    bool bear_off_pinned_;
  };
};

}  // namespace tavli
