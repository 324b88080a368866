#include "engine/search/luck.hpp"

namespace tavli {

Chances luck_of(Greedy& judge, const Position& position, Dice dice, const Stakes& stakes,
                bool doubles, float breadth) {
  const BestPlays plays = judge.best_plays(position, stakes, breadth);
  Chances luck = plays[dice.index()].chances;
  for (const Dice other : kRolls) {
    if (!doubles && other.is_double()) continue;
    luck += -other.ways() / (doubles ? 36.0F : 30.0F) * plays[other.index()].chances;
  }
  return luck;
}

}  // namespace tavli
