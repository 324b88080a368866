#include "engine/match/match_score.hpp"

#include <algorithm>

#include "engine/support/assert.hpp"

namespace tavli {

double MatchStakes::match_chance(const Chances& chances) const {
  return std::clamp(middle + unit * stakes.value(chances), 0.0, 1.0);
}

MatchStakes match_stakes(const MatchScore& score) {
  TAVLI_ASSERT(std::max(score.ours, score.theirs) < score.length &&
               score.game < score.games.size());
  // A far leader's chances are all too near 1 to be told apart, but the trailer's are not.
  if (score.ours > score.theirs) return match_stakes(score.flipped()).flipped();
  const int ours = score.length - score.ours;
  const int theirs = score.length - score.theirs;
  const MatchTable table(score.games, ours, theirs);
  const auto after = [&](Outcome end) { return table.chance_after(ours, theirs, score.game, end); };
  const double middle = (after(Outcome::kWin1) + after(Outcome::kLose1)) / 2;
  const double unit = after(Outcome::kWin1) - middle;
  const auto value = [&](Outcome end) { return static_cast<float>((after(end) - middle) / unit); };
  return {{value(Outcome::kWin2), value(Outcome::kLose2), value(Outcome::kTie)}, middle, unit};
}

}  // namespace tavli
