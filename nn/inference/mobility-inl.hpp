// Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_MOBILITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_MOBILITY_INL
#undef TAVLI_MOBILITY_INL
#else
#define TAVLI_MOBILITY_INL
#endif

#include <array>

#include "nn/features.hpp"
#include "nn/inference/roll_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// How much of each roll the side on roll can play in each Manner. It must have no checker on the
/// bar. Bearing off is left out of account, and so is what one move changes for the next.
class Mobility : RollLanes {
 public:
  HWY_INLINE Mobility(Game game, const Position& position) : RollLanes(position) {
    const Side& us = position.us;
    const PointSet free = us.free();
    const PointSet exposed = kBoard - PointSet::between(0, opposite(last_free(position.them)));
    const PointSet holds =
        game == Game::kPlakoto ? position.them.pinned().mirrored() : us.made() & exposed & kAnchors;
    const PointSet points = (us.made() & exposed) - holds;
    const int held = game == Game::kPlakoto ? 1 : 2;

    std::array<PointSet, 4> digits = us.count_digits();
    for (PointSet& digit : digits) digit = digit & free;
    const PointSet four = digits[2] | digits[3];
    // The points with more than 0, 1, 2 and 3 free checkers.
    const std::array over = {free, us.made(), four | (digits[0] & digits[1]), four};
    for (const int nth : {0, 1}) {
      movers_[kAnyhow][nth] = over[nth];
      movers_[kKeepingHolds][nth] = over[nth] - (holds - over[nth + held]);
      movers_[kKeepingPoints][nth] = movers_[kKeepingHolds][nth] - (points - over[nth + 2]);
    }
    safe_ = free | (kBoard - exposed) | (game == Game::kPlakoto ? position.targets() : PointSet());

    for (std::size_t i = kFirstDouble; i < kLanes; i += hn::Lanes(Tag())) {
      count_moves_of_one_die(i, digits, holds, held, points);
    }
    for (std::size_t i = 0; i < kFirstDouble; i += hn::Lanes(Tag())) {
      for (int manner = 0; manner < kMannerCount; ++manner) count_moves_of_two_dice(i, manner);
    }
  }

  /// How many times a die can be played, with no checker taking it more than four times.
  HWY_INLINE int moves(Manner manner, int die) const {
    return static_cast<int>(moves_[manner][kFirstDouble + die - 1]);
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

  /// Those of which more must be played than can be in this manner.
  HWY_INLINE int spoiling(Manner manner) const {
    return count([&](std::size_t i) HWY_ATTR { return played(kAnyhow, i) - played(manner, i); });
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
  static constexpr PointSet kAnchors = PointSet::between(18, 24);

  static HWY_INLINE Bits where(hn::Mask<Tag> mask) {
    return hn::IfThenElseZero(mask, hn::Set(Tag(), 1));
  }

  static HWY_INLINE Bits whole_roll(std::size_t i) {
    return hn::Set(Tag(), i < kFirstDouble ? 2 : 4);
  }

  HWY_INLINE Bits played(Manner manner, std::size_t i) const {
    return hn::Min(hn::Load(Tag(), &moves_[manner][i]), whole_roll(i));
  }

  /// `digits` are those of the free checkers' counts. A hold takes `held` checkers, a point two.
  HWY_INLINE void count_moves_of_one_die(std::size_t i, const std::array<PointSet, 4>& digits,
                                         PointSet holds, int held, PointSet points) {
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
    moves = moves - hn::ShiftLeftSame(moves_from(holds), held - 1);
    hn::Store(moves, Tag(), &moves_[kKeepingHolds][i]);
    hn::Store(moves - hn::ShiftLeft<1>(moves_from(points)), Tag(), &moves_[kKeepingPoints][i]);
  }

  HWY_INLINE void count_moves_of_two_dice(std::size_t i, int manner) {
    const Bits high = hn::Load(Tag(), &kHigh[i]);
    const Bits low = hn::Load(Tag(), &kLow[i]);
    const Bits by_high = step(all(movers_[manner][0]), high);
    const Bits by_low = step(all(movers_[manner][0]), low);
    const Bits sources = by_high << high | by_low << low;
    const Bits two_checkers = several(sources) | (sources & all(movers_[manner][1]));
    const Bits both =
        step(by_high, low) | step(by_low, high) | if_any(by_high, if_any(by_low, two_checkers));
    const Bits one = hn::Set(Tag(), 1);
    hn::Store(hn::Min(sources, one) + hn::Min(both, one), Tag(), &moves_[manner][i]);
  }

  /// For each Manner, the points from which one checker may go, and those from which two may.
  std::array<std::array<PointSet, 2>, kMannerCount> movers_;
  PointSet safe_;
  alignas(32) std::array<LaneArray, kMannerCount> moves_;
};

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
