// Bitboards for all 21 rolls at once. Highway compiles this once for each instruction set.
#if defined(TAVLI_ROLL_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_ROLL_LANES_INL
#undef TAVLI_ROLL_LANES_INL
#else
#define TAVLI_ROLL_LANES_INL
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include "engine/rules/position.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The Point of a side's last checker that is not pinned, or 1 if it has none.
HWY_INLINE Point last_free(const Side& side) {
  return (side.free() | PointSet::of(1)).highest();
}

/// What Shots and Mobility share: a vector lane for each roll of the side on roll.
class RollLanes {
 public:
  /// The rolls, out of 36, with which a checker cannot take both dice.
  /// Past the last point, nothing stops it.
  HWY_INLINE int trapping(Point from) const {
    constexpr int kRoom = 6;
    const Bits clear = all(open().up(kRoom) | PointSet::between(0, kRoom));
    const Bits start = all(PointSet::of(std::max(from, kRoom) + kRoom));
    return 36 - count([&](std::size_t i) HWY_ATTR {
             const Bits high = hn::Load(Tag(), &kHigh[i]);
             const Bits low = hn::Load(Tag(), &kLow[i]);
             return (((start >> high & clear) >> low) | ((start >> low & clear) >> high)) & clear;
           });
  }

 protected:
  using Tag = hn::CappedTag<std::uint32_t, 8>;
  using Bits = hn::Vec<Tag>;

  // Fifteen lanes of two different dice, then six of doubles. A spare lane's die of 31 shifts
  // every checker out.
  static constexpr std::size_t kFirstDouble = 16;
  static constexpr std::size_t kLanes = 24;
  using LaneArray = std::array<std::uint32_t, kLanes>;
  alignas(32) static constexpr LaneArray kHigh = {2, 3, 3, 4,  4, 4, 5, 5, 5, 5, 6,  6,
                                                  6, 6, 6, 31, 1, 2, 3, 4, 5, 6, 31, 31};
  alignas(32) static constexpr LaneArray kLow = {1, 1, 2, 1,  2, 3, 1, 2, 3, 4, 1,  2,
                                                 3, 4, 5, 31, 1, 2, 3, 4, 5, 6, 31, 31};

  HWY_INLINE explicit RollLanes(PointSet closed) : open_(kBoard - closed) {}

  static HWY_INLINE Bits all(PointSet points) { return hn::Set(Tag(), points.bits()); }

  static HWY_INLINE Bits if_any(Bits condition, Bits value) {
    return hn::IfThenZeroElse(condition == hn::Zero(Tag()), value);
  }

  /// Not empty where there are two or more.
  static HWY_INLINE Bits several(Bits points) { return points & (points - hn::Set(Tag(), 1)); }

  HWY_INLINE Bits step(Bits from, Bits die) const { return from >> die & all(open_); }
  HWY_INLINE PointSet open() const { return open_; }

  /// The rolls whose lane is not empty, out of 36.
  template <class LanesAt>
  static HWY_INLINE int count(LanesAt lanes_at) {
    std::size_t empty = 0;
    for (std::size_t i = 0; i < kLanes; i += hn::Lanes(Tag())) {
      empty += hn::CountTrue(Tag(), lanes_at(i) == hn::Zero(Tag())) * (i < kFirstDouble ? 2 : 1);
    }
    return static_cast<int>(kFirstDouble + kLanes - empty);
  }

 private:
  PointSet open_;
};

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
