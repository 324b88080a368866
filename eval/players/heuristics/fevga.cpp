#include "eval/players/heuristics/assets.hpp"

namespace tavli::eval {

template <>
float assets<Fevga>(const Position& position, float /*danger*/) {
  const auto& [us, them] = position;
  float total = race_assets(us);
  if (!Fevga::has_contact(position)) return total;
  // Every point ahead of the opponent is worth having, and more so beside others.
  PointSet blockers =
      Fevga::across(us.occupied()) & PointSet::between(1, them.occupied().highest());
  for (; blockers.any(); blockers = blockers & blockers.down(1)) total += 2 * blockers.size();
  // So is getting past the opponent's walls, before they are built.
  return total + 2 * us.occupied().size() - 0.5F * us.pips(Fevga::kHalfway);
}

}  // namespace tavli::eval
