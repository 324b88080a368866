#include "eval/players/heuristics/assets.hpp"

namespace tavli::eval {

template <>
float assets<Portes>(const Position& position, float danger) {
  const Side& us = position.us;
  float total = race_assets(us);
  if (!Portes::has_contact(position)) return total;
  const PointSet useful = PointSet::between(3, 8);
  total += 2 * us.made().size() + 4 * (us.made() & useful).size() - 6 * us.count(kBar);
  // A hit costs the way that the checker has come.
  for (const Point blot : us.singles()) {
    total -= danger * (8 + kBar - blot) * exposure(position, blot);
  }
  return total;
}

}  // namespace tavli::eval
