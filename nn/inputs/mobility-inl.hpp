// Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_MOBILITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_MOBILITY_INL
#undef TAVLI_MOBILITY_INL
#else
#define TAVLI_MOBILITY_INL
#endif

#include <array>

#include "nn/inputs/features.hpp"
#include "nn/inputs/roll_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// What a side would rather not give up.
struct Holdings {
  PointSet free;    ///< The points from which it may move at all.
  PointSet holds;   ///< Those that matter most.
  int hold_size;    ///< The checkers that one takes: 1 or 2.
  PointSet points;  ///< The others that it would keep.
  int point_size;
  PointSet safe;  ///< Where a checker may stop without risk.
};

/// How much of each roll a side can play under each Constraint. It must have no checker on the
/// bar. Bearing off is left out of account, and so is what one move changes for the next.
class Mobility : public RollLanes {
 public:
  HWY_INLINE Mobility(const Side& us, PointSet closed, const Holdings& holdings)
      : RollLanes(closed), safe_(holdings.safe) {
    const auto& [free, holds, hold_size, points, point_size, safe] = holdings;
    std::array<PointSet, 4> digits = us.count_digits();
    for (PointSet& digit : digits) digit = digit & free;
    const PointSet four = digits[2] | digits[3];
    // The points with more than 0, 1, 2 and 3 free checkers.
    const std::array over = {free, four | digits[1], four | (digits[0] & digits[1]), four};
    for (const int nth : {0, 1}) {
      movers_[kAnyhow][nth] = over[nth];
      movers_[kKeepingHolds][nth] = over[nth] - (holds - over[nth + hold_size]);
      movers_[kKeepingPoints][nth] =
          movers_[kKeepingHolds][nth] - (points - over[nth + point_size]);
    }
    for (std::size_t i = kFirstDouble; i < kLanes; i += hn::Lanes(Tag())) {
      count_moves_of_one_die(i, digits, holdings);
    }
    for (std::size_t i = 0; i < kFirstDouble; i += hn::Lanes(Tag())) {
      for (int constraint = 0; constraint < kConstraintCount; ++constraint)
        count_moves_of_two_dice(i, constraint);
    }
  }

  /// How many times a die can be played, with no checker taking it more than four times.
  HWY_INLINE int moves(Constraint constraint, int die) const {
    return static_cast<int>(moves_[constraint][kFirstDouble + die - 1]);
  }

  /// Whether a spare checker can take the die to where it cannot be hit or pinned.
  HWY_INLINE bool is_safe(int die) const {
    return (movers_[kKeepingPoints][0].down(die) & open() & safe_).any();
  }

  // Each of these counts rolls, out of 36.

  HWY_INLINE int cut_short() const {
    return 36 - count([&](std::size_t i)
                          HWY_ATTR { return where(played(kAnyhow, i) == whole_roll(i)); });
  }

  /// Those of which more must be played than can be under this constraint.
  HWY_INLINE int spoiling(Constraint constraint) const {
    return count([&](std::size_t i)
                     HWY_ATTR { return played(kAnyhow, i) - played(constraint, i); });
  }

  /// Those that can be played, but not safely with spare checkers.
  HWY_INLINE int unsafe() const {
    return count([&](std::size_t i) HWY_ATTR {
      const Bits high = hn::Load(Tag(), &kHigh[i]);
      const Bits low = hn::Load(Tag(), &kLow[i]);
      const Bits by_high = step(all(movers_[kKeepingPoints][0]), high);
      const Bits by_low = step(all(movers_[kKeepingPoints][0]), low);
      const Bits paired =
          i < kFirstDouble ? by_high & by_low : step(all(movers_[kKeepingPoints][1]), high);
      const Bits safely = paired | ((step(by_high, low) | step(by_low, high)) & all(safe_)) |
                          if_any(by_high & all(safe_), by_low & all(safe_));
      return hn::IfThenElseZero(safely == hn::Zero(Tag()), played(kAnyhow, i));
    });
  }

 private:
  static HWY_INLINE Bits where(hn::Mask<Tag> mask) {
    return hn::IfThenElseZero(mask, hn::Set(Tag(), 1));
  }

  static HWY_INLINE Bits whole_roll(std::size_t i) {
    return hn::Set(Tag(), i < kFirstDouble ? 2 : 4);
  }

  HWY_INLINE Bits played(Constraint constraint, std::size_t i) const {
    return hn::Min(hn::Load(Tag(), &moves_[constraint][i]), whole_roll(i));
  }

  /// `digits` are those of the free checkers' counts.
  HWY_INLINE void count_moves_of_one_die(std::size_t i, const std::array<PointSet, 4>& digits,
                                         const Holdings& holdings) {
    const Bits die = hn::Load(Tag(), &kHigh[i]);
    // The points from which the die can be played at least once, twice, three and four times.
    const Bits once = all(open()) << die;
    const Bits twice = (once & all(open())) << die;
    const Bits thrice = (twice & all(open())) << die;
    const Bits always = (thrice & all(open())) << die;
    const auto moves_from = [&](PointSet from) HWY_ATTR {
      const auto among = [&](Bits some) HWY_ATTR { return hn::PopulationCount(some & all(from)); };
      return among(once ^ twice ^ thrice ^ always) + hn::ShiftLeft<1>(among(twice ^ always)) +
             hn::ShiftLeft<2>(among(always));
    };
    Bits moves = hn::Zero(Tag());
    for (std::size_t digit = digits.size(); digit-- > 0;) {
      moves = moves + moves + moves_from(digits[digit]);
    }
    hn::Store(moves, Tag(), &moves_[kAnyhow][i]);
    moves = moves - hn::ShiftLeftSame(moves_from(holdings.holds), holdings.hold_size - 1);
    hn::Store(moves, Tag(), &moves_[kKeepingHolds][i]);
    moves = moves - hn::ShiftLeftSame(moves_from(holdings.points), holdings.point_size - 1);
    hn::Store(moves, Tag(), &moves_[kKeepingPoints][i]);
  }

  HWY_INLINE void count_moves_of_two_dice(std::size_t i, int constraint) {
    const Bits high = hn::Load(Tag(), &kHigh[i]);
    const Bits low = hn::Load(Tag(), &kLow[i]);
    const Bits by_high = step(all(movers_[constraint][0]), high);
    const Bits by_low = step(all(movers_[constraint][0]), low);
    const Bits sources = by_high << high | by_low << low;
    const Bits two_checkers = several(sources) | (sources & all(movers_[constraint][1]));
    const Bits both =
        step(by_high, low) | step(by_low, high) | if_any(by_high, if_any(by_low, two_checkers));
    const Bits one = hn::Set(Tag(), 1);
    hn::Store(hn::Min(sources, one) + hn::Min(both, one), Tag(), &moves_[constraint][i]);
  }

  /// For each Constraint, the points from which one checker may go, and those from which two may.
  std::array<std::array<PointSet, 2>, kConstraintCount> movers_;
  PointSet safe_;
  alignas(32) std::array<LaneArray, kConstraintCount> moves_;
};

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
