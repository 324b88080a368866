#pragma once

#include <algorithm>

#include "engine/bearoff/tables.hpp"
#include "engine/rules/chances.hpp"
#include "engine/rules/position.hpp"

namespace tavli::bearoff {

/// Whether both sides are all home. There is then no contact, and every game is the same race.
constexpr bool covers(const Position& position) {
  return position.us.all_home() && position.them.all_home();
}

/// Whether the two-sided table has it.
constexpr bool is_exact(const Position& position) {
  return covers(position) &&
         std::min(position.us.off(), position.them.off()) >= kCheckers - kTwoSidedCheckers;
}

/// The chances of the side on roll in an unfinished position that the tables cover.
/// Where they are not exact, each side is taken to play for the
/// fewest rolls on average, or, as far as a double win goes, to get its first checker off soonest.
Chances chances(const Position& position);

/// The rolls that a side that is all home needs on average to bear off.
double mean_rolls(const Side& side);

}  // namespace tavli::bearoff
