#include "engine/search/decided.hpp"

#include <algorithm>

#include "engine/bearoff/bearoff.hpp"

namespace tavli {

std::optional<float> decided_value(const Chances& chances, const Stakes& stakes) {
  constexpr float kMostDoubt = 2.5e-4F;
  const auto worth = [&](Outcome outcome) { return stakes.value(Chances::certain(outcome)); };
  const float likeliest =
      worth(std::ranges::max(kOutcomes, {}, [&](Outcome outcome) { return chances[outcome]; }));
  float doubt = 0;
  for (const Outcome outcome : kOutcomes)
    doubt += worth(outcome) == likeliest ? 0 : chances[outcome];
  return doubt <= kMostDoubt ? std::optional(likeliest) : std::nullopt;
}

double rolls_to_finish(const Side& side) {
  constexpr double kPipsARoll = 49 / 6.0;
  // A checker that crosses into another quarter wastes a little of its die.
  constexpr double kPipsACrossing = 0.5;
  if (side.off() == kCheckers) return 0;
  Side home;
  double pips = 0;
  for (const Point point : side.occupied()) {
    const int crossings = (point - 1) / kHomeEdge;
    home.add(std::min(point, kHomeEdge), side.count(point));
    pips += side.count(point) * (std::max(point - kHomeEdge, 0) + kPipsACrossing * crossings);
  }
  return pips / kPipsARoll + bearoff::mean_rolls(home);
}

}  // namespace tavli
