#pragma once

#include <algorithm>
#include <array>

#include "engine/rules/rules.hpp"
#include "engine/support/random.hpp"

namespace tavli {

inline constexpr int kRollCount = 21;

/// A roll. The order in which the dice fell does not matter.
class Dice {
 public:
  constexpr Dice() = default;
  constexpr Dice(int first, int second)
      : high_(std::max(first, second)), low_(std::min(first, second)) {}

  /// One of the 36 ways that two dice can fall, from 0.
  static constexpr Dice of_way(int way) { return {way / 6 + 1, way % 6 + 1}; }

  constexpr int high() const { return high_; }
  constexpr int low() const { return low_; }
  constexpr bool is_double() const { return high_ == low_; }

  constexpr int pips() const { return (high_ + low_) * (is_double() ? 2 : 1); }

  /// In how many of the 36 ways that two dice can fall.
  constexpr int ways() const { return is_double() ? 1 : 2; }

  /// The place in kRolls.
  constexpr int index() const { return high_ * (high_ - 1) / 2 + low_ - 1; }

  friend constexpr bool operator==(Dice, Dice) = default;

 private:
  int high_ = 1;
  int low_ = 1;
};

/// 11, 21, 22, 31 and so on up to 66.
inline constexpr std::array<Dice, kRollCount> kRolls = [] {
  std::array<Dice, kRollCount> rolls;
  for (int high = 1; high <= 6; ++high) {
    for (int low = 1; low <= high; ++low) rolls[Dice(high, low).index()] = Dice(high, low);
  }
  return rolls;
}();

constexpr Dice roll(Random& random) {
  return Dice::of_way(random.below(36));
}

/// The starter's first roll after an opening throw. Shared dice are never a double.
constexpr Dice opening_roll(Opening opening, Random& random) {
  Dice dice = roll(random);
  while (opening == Opening::kShared && dice.is_double()) dice = roll(random);
  return dice;
}

}  // namespace tavli
