#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "nn/inputs/features.hpp"

namespace tavli::nn {

/// The board inputs to raise and to lower, a step each, to get from one position to another.
class BoardChanges {
 public:
  using Inputs = std::span<const std::uint16_t>;

  BoardChanges(const Position& from, const Position& to) {
    compare(0, from.us, to.us);
    compare(1, from.them, to.them);
  }

  Inputs raised() const { return {raised_.data(), raised_count_}; }
  Inputs lowered() const { return {lowered_.data(), lowered_count_}; }

 private:
  static constexpr auto kInputs = [] {
    std::array<std::array<std::uint16_t, 16>, kBar + 1> inputs{};
    for (Point point = kOff; point <= kBar; ++point) {
      for (int nth = 0; nth < kCheckers; ++nth) inputs[point][nth] = checker_input(0, point, nth);
    }
    return inputs;
  }();

  /// Without a branch, which could not be predicted.
  void add(bool raise, int input) {
    raised_[raised_count_] = lowered_[lowered_count_] = input;
    raised_count_ += raise;
    lowered_count_ += !raise;
  }

  void compare(int side, const Side& from, const Side& to) {
    for (const int word : {0, 1}) {
      std::uint64_t before = from.counts()[word];
      const std::uint64_t after = to.counts()[word];
      while (before != after) {
        const int shift = std::countr_zero(before ^ after) & ~3;
        const int count = static_cast<int>(before >> shift & 15);
        const bool raise = count < static_cast<int>(after >> shift & 15);
        add(raise, side * kCheckerInputs + kInputs[word * 16 + shift / 4][count - 1 + raise]);
        before += (2 * std::uint64_t{raise} - 1) << shift;
      }
    }
    for (const Point point : PointSet(from.pinned().bits() ^ to.pinned().bits())) {
      add(to.pinned().contains(point), pin_input(side, point));
    }
  }

  // Room for every checker, a pin on each, and one write past the end.
  std::array<std::uint16_t, 4 * kCheckers + 1> raised_;
  std::array<std::uint16_t, 4 * kCheckers + 1> lowered_;
  std::size_t raised_count_ = 0;
  std::size_t lowered_count_ = 0;
};

}  // namespace tavli::nn
