#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/position.hpp"

// The layout of the bear-off tables, which the build works out and embeds in the executable.

namespace tavli::bearoff {

/// kChoose[n][k] is the binomial coefficient.
inline constexpr auto kChoose = [] {
  std::array<std::array<int, kHomeEdge + 1>, kCheckers + kHomeEdge + 1> choose{};
  for (std::size_t n = 0; n < choose.size(); ++n) {
    choose[n][0] = 1;
    for (int k = 1; n > 0 && k <= kHomeEdge; ++k) {
      choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
    }
  }
  return choose;
}();

/// The ways to have up to this many checkers at home.
constexpr int home_count(int checkers) {
  return kChoose[checkers + kHomeEdge][kHomeEdge];
}

/// The place in the tables of a side that is all home, by the combinatorial number system.
/// Sides with fewer checkers come first, and every move leads to a lower index.
constexpr int home_index(const Side& side) {
  int index = 0;
  int checkers = 0;
  for (int k = 1; k <= kHomeEdge; ++k) {
    checkers += side.count(kHomeEdge + 1 - k);
    index += kChoose[checkers + k - 1][k];
  }
  return index;
}

inline constexpr int kOneSidedCount = home_count(kCheckers);
inline constexpr int kTwoSidedCheckers = 6;
inline constexpr int kTwoSidedCount = home_count(kTwoSidedCheckers);

/// A chance in units of 1/65535.
using Share = std::uint16_t;
inline constexpr float kWholeShare = 65535;

/// For one side alone: the chance of still needing more than n rolls, for n from 1.
/// The chances for a greater n round to zero.
struct OneSided {
  std::array<Share, 24> all_off;   ///< Playing for the fewest rolls on average.
  std::array<Share, 8> first_off;  ///< Playing to get one checker off soonest.
};

struct Tables {
  std::array<OneSided, kOneSidedCount> one_sided;
  /// [side on roll][other side]: the chance of winning when both play to win.
  std::array<std::array<Share, kTwoSidedCount>, kTwoSidedCount> two_sided;
};

}  // namespace tavli::bearoff
