#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/point_set.hpp"
#include "engine/support/random.hpp"

namespace tavli {

inline constexpr int kCheckers = 15;

/// One player's checkers, in that player's own numbering.
class Side {
 public:
  /// Four bits a Point, sixteen Points a word.
  using Counts = std::array<std::uint64_t, 2>;

  constexpr int count(Point point) const {
    return static_cast<int>(counts_[point >> 4] >> shift(point) & 15);
  }
  constexpr int off() const { return count(kOff); }
  constexpr const Counts& counts() const { return counts_; }

  /// The points, and the bar, that hold a checker of this side.
  constexpr PointSet occupied() const { return occupied_ - PointSet::of(kOff); }
  /// The points with two or more.
  constexpr PointSet made() const { return stacked_ & kBoard; }
  /// The points where this side's one checker lies under the opponent's.
  constexpr PointSet pinned() const { return pinned_; }
  /// The points, and the bar, that hold a checker that is not pinned.
  constexpr PointSet free() const { return occupied() - pinned_; }
  /// The points with one checker that is not pinned. In Plakoto it may itself be a pinner.
  constexpr PointSet singles() const { return (occupied_ & kBoard) - stacked_ - pinned_; }
  constexpr bool all_home() const { return (occupied() - kHome).empty(); }

  /// The counts in binary: the Points whose count has a 1, a 2, a 4 and an 8 in it.
  constexpr std::array<PointSet, 4> count_digits() const {
    std::array<PointSet, 4> digits;
    for (int i = 0; i < 4; ++i) {
      digits[i] = PointSet(lowest_bits(counts_[0] >> i) | lowest_bits(counts_[1] >> i) << 16);
    }
    return digits;
  }

  /// The checkers on higher Points than this one. Like `pips`, it needs all 15 to be placed.
  constexpr int count_above(Point point) const {
    return static_cast<int>(counts_above()[point >> 4] >> shift(point) & 15);
  }

  /// The pips that bring every checker down to `floor`; by default, off the board.
  constexpr int pips(Point floor = kOff) const {
    const auto [low, high] = counts_above();
    return floor < 16 ? sum_of_nibbles(low >> shift(floor)) + sum_of_nibbles(high)
                      : sum_of_nibbles(high >> shift(floor));
  }

  /// Adds one or more checkers. A Point holds at most 15.
  constexpr void add(Point point, int checkers = 1) {
    counts_[point >> 4] += static_cast<std::uint64_t>(checkers) << shift(point);
    stacked_ |= checkers > 1 ? PointSet::of(point) : occupied_ & PointSet::of(point);
    occupied_ |= PointSet::of(point);
  }

  constexpr void remove(Point point) {
    const int before = count(point);
    counts_[point >> 4] -= std::uint64_t{1} << shift(point);
    occupied_ -= PointSet(static_cast<std::uint32_t>(before == 1) << point);
    stacked_ -= PointSet(static_cast<std::uint32_t>(before == 2) << point);
  }

  constexpr void pin(Point point) { pinned_ |= PointSet::of(point); }
  constexpr void release(Point point) { pinned_ -= PointSet::of(point); }

  constexpr std::uint64_t hash() const {
    return scramble(scramble(counts_[0]) ^ counts_[1] ^ std::uint64_t{pinned_.bits()} << 39);
  }

  friend constexpr bool operator==(const Side& a, const Side& b) {
    return a.counts_[0] == b.counts_[0] && a.counts_[1] == b.counts_[1] && a.pinned_ == b.pinned_;
  }

 private:
  static constexpr int shift(Point point) { return (point & 15) * 4; }

  static constexpr int sum_of_nibbles(std::uint64_t word) {
    constexpr std::uint64_t kLow = 0x0f0f0f0f0f0f0f0f;
    return static_cast<int>(((word & kLow) + (word >> 4 & kLow)) * 0x0101010101010101 >> 56);
  }

  /// The lowest bit of each nibble, side by side.
  static constexpr std::uint32_t lowest_bits(std::uint64_t word) {
    word &= 0x1111111111111111;
    word = (word | word >> 3) & 0x0303030303030303;
    word = (word | word >> 6) & 0x000f000f000f000f;
    return static_cast<std::uint32_t>(word * 0x0001001001001000 >> 48);
  }

  /// `count_above` for every Point. A product by 0x111… makes running totals, which never carry
  /// as they stop at 15; the complement of a nibble is 15 less it.
  constexpr Counts counts_above() const {
    constexpr std::uint64_t kOnes = 0x1111111111111111;
    const std::uint64_t low = counts_[0] * kOnes;
    return {~low, ~((counts_[1] + (low >> 60)) * kOnes)};
  }

  Counts counts_{};
  PointSet occupied_;
  PointSet stacked_;
  PointSet pinned_;
};

/// Both sides' checkers, always from the view of the side on roll.
struct Position {
  Side us;  ///< The side on roll.
  Side them;

  /// The same checkers with the other side on roll.
  constexpr Position flipped() const { return {them, us}; }

  constexpr std::uint64_t hash() const { return scramble(us.hash()) ^ them.hash(); }

  friend constexpr bool operator==(const Position&, const Position&) = default;
};

static_assert(sizeof(Position) == 64);

}  // namespace tavli
