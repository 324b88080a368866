#pragma once

#include "engine/rules/games/description.hpp"
#include "engine/rules/games/head_on.hpp"
#include "engine/rules/outcome.hpp"
#include "engine/rules/turn.hpp"

namespace tavli {

/// A blot is hit to the bar.
struct Portes : HeadOn {
  static constexpr Description kDescription{
      .name = "portes",
      .title = "Portes",
      .greek_name = "πόρτες",
      .option = {"hit-and-run", "a checker that hits at home may go on"},
      .start = side_of({{24, 2}, {13, 5}, {8, 3}, {6, 5}}),
      .has_bar = true,
      .has_pins = false,
      .starter = {{0.3708F, 0.15515F, 0.3493F, 0.12475F, 0}}};

  static constexpr OutcomeSet outcomes_in_contact(const Position& position) {
    return outcome_set(true, position.them.off() == 0, true, position.us.off() == 0, false);
  }

  class Turn : public BasicTurn {
   public:
    constexpr Turn(const Position& position, bool hit_and_run)
        : BasicTurn(position, closed(position)),
          targets_(targets(position)),
          hit_and_run_(hit_and_run) {}

    constexpr PointSet sources(int die) const {
      const Side& us = position().us;
      if (us.occupied().contains(kBar)) return PointSet::of(kBar) & landing(die);
      return (us.occupied() - staying()) & playable(die, us.all_home());
    }

    constexpr Move move(Point from, int die) {
      const Point to = advance(from, die);
      const bool hits = targets_.contains(to);
      if (hits) {
        targets_ -= PointSet::of(to);
        them().remove(across(to));
        them().add(kBar);
        if (!hit_and_run_) home_hits_ |= PointSet::of(to) & kHome;
      }
      return {from, to, hits};
    }

    constexpr std::string_view objection(Point from, int /*die*/) const {
      if (position().us.count(kBar) > 0 && from != kBar) {
        return "a checker on the bar must enter first";
      }
      return staying().contains(from)
                 ? "the checker that hit on {} must stay there (--hit-and-run allows it to go on)"
                 : "";
    }

   private:
    constexpr PointSet staying() const { return home_hits_ - position().us.made(); }

    PointSet targets_;
    PointSet home_hits_;  // The points that the ban on hit and run forbids us to empty.
    bool hit_and_run_;
  };
};

}  // namespace tavli
