#pragma once

#include <array>

#include "engine/rules/chances.hpp"

namespace tavli {

/// What each outcome of a game is worth to one side. A single win is always 1 and a single loss
/// −1, so that a gap between two plays means much the same whatever is at stake.
struct Stakes {
  float win2 = 2;
  float lose2 = -2;
  float tie = 0;

  constexpr float value(const Chances& chances) const {
    return (chances[Outcome::kWin1] - chances[Outcome::kLose1]) +
           (win2 * chances[Outcome::kWin2] + lose2 * chances[Outcome::kLose2]) +
           tie * chances[Outcome::kTie];
  }

  /// The same game for the other side.
  constexpr Stakes flipped() const { return {-lose2, -win2, -tie}; }

  friend constexpr bool operator==(const Stakes&, const Stakes&) = default;
};

/// A game on its own, where the value of some chances is their equity.
inline constexpr Stakes kPoints;

}  // namespace tavli
