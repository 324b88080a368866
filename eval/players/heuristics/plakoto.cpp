#include "eval/players/heuristics/assets.hpp"

namespace tavli::eval {

template <>
float assets<Plakoto>(const Position& position, float danger) {
  const auto& [us, them] = position;
  float total = race_assets(us);
  if (!Plakoto::has_contact(position)) return total;
  const PointSet useful = PointSet::between(2, 18);
  total += 2 * us.made().size() + 4 * (us.made() & useful).size();
  // A pin costs the way that the checker has yet to go.
  for (const Point blot : us.singles() - Plakoto::across(them.pinned())) {
    total -= danger * (5 * blot) * exposure(position, blot);
  }
  for (const Point point : us.pinned()) total -= 5 * point;
  total -= 0.5F * (kCheckers - us.count_above(kHomeEdge));
  return total;
}

}  // namespace tavli::eval
