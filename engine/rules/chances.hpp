#pragma once

#include <algorithm>
#include <array>

#include "engine/rules/outcome.hpp"

namespace tavli {

/// The chances of the five outcomes for one side. They exclude each other and add up to 1.
struct Chances {
  std::array<float, kOutcomeCount> values{};

  static constexpr Chances certain(Outcome outcome) {
    Chances chances;
    chances[outcome] = 1;
    return chances;
  }

  constexpr float& operator[](Outcome outcome) { return values[index_of(outcome)]; }
  constexpr float operator[](Outcome outcome) const { return values[index_of(outcome)]; }

  /// The same chances for the other side.
  constexpr Chances flipped() const {
    return {{values[2], values[3], values[0], values[1], values[4]}};
  }

  constexpr Chances& operator+=(const Chances& other) {
    for (int i = 0; i < kOutcomeCount; ++i) values[i] += other.values[i];
    return *this;
  }

  friend constexpr Chances operator*(float weight, Chances chances) {
    for (float& value : chances.values) value *= weight;
    return chances;
  }

  friend constexpr bool operator==(const Chances&, const Chances&) = default;
};

/// Mends an estimate whose corrections have taken a chance just below zero, or given one to an
/// impossible outcome.
inline Chances normalised(Chances chances, OutcomeSet possible) {
  float sum = 0;
  for (int i = 0; i < kOutcomeCount; ++i) {
    sum += chances.values[i] = possible[i] ? std::max(chances.values[i], 1e-12F) : 0;
  }
  return 1 / sum * chances;
}

/// Expected points.
constexpr float equity(const Chances& chances) {
  return (chances[Outcome::kWin1] - chances[Outcome::kLose1]) +
         2 * (chances[Outcome::kWin2] - chances[Outcome::kLose2]);
}

}  // namespace tavli
