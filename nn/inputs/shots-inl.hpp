// Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_SHOTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_SHOTS_INL
#undef TAVLI_SHOTS_INL
#else
#define TAVLI_SHOTS_INL
#endif

#include <algorithm>

#include "nn/inputs/roll_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// Where each of the 21 rolls can land, for the side on roll: a bitboard in each vector lane.
/// Bearing off, the ban on hit and run and the duty to play both dice are left out of account.
class Shots : public RollLanes {
 public:
  HWY_INLINE Shots(const Side& us, PointSet closed) : RollLanes(closed) {
    const int on_bar = us.count(kBar);
    const Bits free = all(us.free() & kBoard);
    const Bits first_movers = on_bar > 0 ? all(PointSet::of(kBar)) : free;
    for (std::size_t i = 0; i < kFirstDouble; i += hn::Lanes(Tag())) {
      const Bits high = hn::Load(Tag(), &kHigh[i]);
      const Bits low = hn::Load(Tag(), &kLow[i]);
      Bits by_high = step(first_movers, high);
      Bits by_low = step(first_movers, low);
      Bits by_both = on_bar < 2 ? step(by_high, low) | step(by_low, high) : hn::Zero(Tag());
      Bits paired = by_high & by_low;
      if (on_bar == 1) {
        by_both |= step(if_any(by_high, free), low) | step(if_any(by_low, free), high);
        paired = (by_high & step(free, low)) | (by_low & step(free, high));
      }
      hn::Store(by_high | by_low | by_both, Tag(), &reached_[i]);
      hn::Store(paired, Tag(), &paired_[i]);
    }
    for (std::size_t i = kFirstDouble; i < kLanes; i += hn::Lanes(Tag())) {
      const Bits die = hn::Load(Tag(), &kHigh[i]);
      Bits reached = step(first_movers, die);
      const Bits movers = if_any(reached, free);
      for (int moves = std::max(on_bar, 1); moves < 4; ++moves) {
        reached |= step(reached | movers, die);
      }
      hn::Store(reached, Tag(), &reached_[i]);
      hn::Store(on_bar < 3 ? step(movers & all(us.made()), die) : hn::Zero(Tag()), Tag(),
                &paired_[i]);
    }
  }

  // Each of these counts rolls, out of 36.

  HWY_INLINE int reaching(PointSet points) const {
    return count([&](std::size_t i) HWY_ATTR { return reached(i) & all(points); });
  }

  HWY_INLINE int reaching_two(PointSet points) const {
    return count([&](std::size_t i) HWY_ATTR { return several(reached(i) & all(points)); });
  }

  /// Those that bring two checkers to one of `empty`, or one to one of `half_made`.
  HWY_INLINE int making(PointSet empty, PointSet half_made) const {
    return count([&](std::size_t i) HWY_ATTR {
      return (hn::Load(Tag(), &paired_[i]) & all(empty)) | (reached(i) & all(half_made));
    });
  }

 private:
  HWY_INLINE Bits reached(std::size_t i) const { return hn::Load(Tag(), &reached_[i]); }

  alignas(32) LaneArray reached_;
  alignas(32) LaneArray paired_;
};

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
