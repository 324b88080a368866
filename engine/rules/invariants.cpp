#include "engine/rules/invariants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/rules/games.hpp"

namespace tavli {
namespace {

bool is_sound_side(Game game, const Side& us, const Side& them) {
  const Description& description = description_of(game);
  int checkers = us.off();
  for (Point point = 1; point <= kBar; ++point) {
    const int count = us.count(point);
    checkers += count;
    if (us.occupied().contains(point) != (count > 0)) return false;
    if (us.made().contains(point) != (count > 1 && point != kBar)) return false;
  }
  const PointSet shared = us.occupied() & across(game, them.occupied() & kBoard);
  const PointSet on_top = across(game, them.pinned());
  return checkers == kCheckers && shared == (us.pinned() | on_top) &&
         (us.pinned() & (on_top | us.made())).empty() && (description.has_pins || shared.empty()) &&
         (description.has_bar || us.count(kBar) == 0);
}

}  // namespace

bool is_sound(Game game, const Position& position) {
  return is_sound_side(game, position.us, position.them) &&
         is_sound_side(game, position.them, position.us);
}

bool is_sound_play(Game game, const Position& before, const Position& after, int pips) {
  const int played = before.us.pips() - after.them.pips();
  return is_sound(game, after) && played >= 0 && played <= pips &&
         after.us.pips() >= before.them.pips() && after.us.off() == before.them.off();
}

bool is_sound(const Chances& chances) {
  constexpr float kRounding = 1e-4F;
  return std::ranges::min(chances.values) >= -kRounding &&
         std::abs(std::reduce(chances.values.begin(), chances.values.end()) - 1) < kRounding;
}

}  // namespace tavli
