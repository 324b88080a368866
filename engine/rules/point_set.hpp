#pragma once

#include <bit>
#include <cstdint>

namespace tavli {

/// A place for a checker, in its owner's numbering: a point from 1 to 24, the bar, or off.
using Point = int;
inline constexpr Point kOff = 0;
inline constexpr Point kBar = 25;
inline constexpr Point kHomeEdge = 6;
inline constexpr Point kMotherPoint = 24;

/// A bitboard: bit p stands for Point p. It is iterated from the highest point down.
class PointSet {
 public:
  constexpr PointSet() = default;
  constexpr explicit PointSet(std::uint32_t bits) : bits_(bits) {}

  static constexpr PointSet of(Point point) { return PointSet(1U << point); }

  /// From `low` to `high`, both included.
  static constexpr PointSet between(Point low, Point high) {
    return PointSet(((2U << high) - 1) & ~((1U << low) - 1));
  }

  constexpr std::uint32_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool any() const { return bits_ != 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Point point) const { return (bits_ >> point & 1) != 0; }

  /// These two need a set that is not empty.
  constexpr Point highest() const { return 31 - std::countl_zero(bits_); }
  constexpr Point lowest() const { return std::countr_zero(bits_); }

  /// Every point raised, or lowered, by some pips.
  constexpr PointSet up(int pips) const { return PointSet(bits_ << pips); }
  constexpr PointSet down(int pips) const { return PointSet(bits_ >> pips); }

  /// Each place p becomes 25 − p.
  constexpr PointSet reversed() const {
    std::uint32_t x = __builtin_bswap32(bits_);
    x = (x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
    return PointSet(x >> 6);
  }

  constexpr PointSet operator&(PointSet other) const { return PointSet(bits_ & other.bits_); }
  constexpr PointSet operator|(PointSet other) const { return PointSet(bits_ | other.bits_); }
  constexpr PointSet operator-(PointSet other) const { return PointSet(bits_ & ~other.bits_); }
  constexpr PointSet& operator|=(PointSet other) { return *this = *this | other; }
  constexpr PointSet& operator-=(PointSet other) { return *this = *this - other; }
  friend constexpr bool operator==(PointSet, PointSet) = default;

  // A set is its own iterator.
  constexpr PointSet begin() const { return *this; }
  constexpr PointSet end() const { return {}; }
  constexpr Point operator*() const { return highest(); }
  constexpr PointSet& operator++() { return *this -= of(highest()); }

 private:
  std::uint32_t bits_ = 0;
};

inline constexpr PointSet kBoard = PointSet::between(1, 24);
inline constexpr PointSet kHome = PointSet::between(1, kHomeEdge);

}  // namespace tavli
