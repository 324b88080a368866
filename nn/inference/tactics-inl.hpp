// The tactical inputs. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_TACTICS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_TACTICS_INL
#undef TAVLI_TACTICS_INL
#else
#define TAVLI_TACTICS_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include <hwy/highway.h>

#include "engine/rules/dice.hpp"
#include "nn/features.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Where each of the 21 rolls can land, for the side on roll: a bitboard in each vector lane.
/// Bearing off, the ban on hit and run and the duty to play both dice are left out of account.
class Shots {
 public:
  HWY_INLINE explicit Shots(const Position& position) : open_(kBoard - position.closed()) {
    const Side& us = position.us;
    const int on_bar = us.count(kBar);
    const Bits free = all((us.occupied() & kBoard) - us.pinned());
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
    return count([&](std::size_t i) HWY_ATTR {
      const Bits found = reached(i) & all(points);
      return found & (found - hn::Set(Tag(), 1));
    });
  }

  /// Those that bring two checkers to one of `empty`, or one to one of `half_made`.
  HWY_INLINE int making(PointSet empty, PointSet half_made) const {
    return count([&](std::size_t i) HWY_ATTR {
      return (hn::Load(Tag(), &paired_[i]) & all(empty)) | (reached(i) & all(half_made));
    });
  }

  /// Those that let a checker take both dice. Past the last point, nothing stops it.
  HWY_INLINE int running(Point from) const {
    constexpr int kRoom = 6;
    const Bits open = all(open_.up(kRoom) | PointSet::between(0, kRoom));
    const Bits start = all(PointSet::of(std::max(from, kRoom) + kRoom));
    return count([&](std::size_t i) HWY_ATTR {
      const Bits high = hn::Load(Tag(), &kHigh[i]);
      const Bits low = hn::Load(Tag(), &kLow[i]);
      return (((start >> high & open) >> low) | ((start >> low & open) >> high)) & open;
    });
  }

 private:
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

  static HWY_INLINE Bits all(PointSet points) { return hn::Set(Tag(), points.bits()); }

  static HWY_INLINE Bits if_any(Bits condition, Bits value) {
    return hn::IfThenZeroElse(condition == hn::Zero(Tag()), value);
  }

  HWY_INLINE Bits step(Bits from, Bits die) const { return from >> die & all(open_); }
  HWY_INLINE Bits reached(std::size_t i) const { return hn::Load(Tag(), &reached_[i]); }

  /// The rolls whose lane is not empty.
  template <class LanesAt>
  static HWY_INLINE int count(LanesAt lanes_at) {
    std::size_t empty = 0;
    for (std::size_t i = 0; i < kLanes; i += hn::Lanes(Tag())) {
      empty += hn::CountTrue(Tag(), lanes_at(i) == hn::Zero(Tag())) * (i < kFirstDouble ? 2 : 1);
    }
    return static_cast<int>(kFirstDouble + kLanes - empty);
  }

  PointSet open_;
  alignas(32) LaneArray reached_;
  alignas(32) LaneArray paired_;
};

/// `amount` as a share of `full`, up to 1.
HWY_INLINE std::int16_t share(int amount, int full) {
  return static_cast<std::int16_t>(std::min(amount, full) * (32767 / full));
}

HWY_INLINE int longest_run(PointSet points) {
  int length = 0;
  for (int i = 0; i < 6; ++i, points = points & points.down(1)) length += points.any();
  return length;
}

/// The summaries of timing: what can be played before something valuable must be given up.
HWY_INLINE void write_timing(Game game, const Position& position, std::int16_t* summary) {
  const Side& us = position.us;
  if (game == Game::kPortes) {
    const int back = us.count_above(18);
    summary[kSparePips] = share(us.pips(kHomeEdge) - us.pips(18) - 12 * back, 100);
    summary[kBackCheckers] = share(back, 8);
  } else if (position.them.pinned().any()) {
    const Point deepest = opposite(position.them.pinned().highest());
    const Point floor = std::max(deepest, kHomeEdge);
    int spare = us.pips(floor);
    for (const Point point : us.pinned()) spare -= std::max(point - floor, 0);
    summary[kSparePips] = share(spare, 200);
    summary[kBackCheckers] = share(us.count_above(deepest), kCheckers);
  }
}

/// The inputs of one side that need contact.
HWY_INLINE void write_contact(Game game, const Position& position, std::int16_t* tactics) {
  const Side& us = position.us;
  std::int16_t* summary = tactics + 24;
  const Point last = ((us.occupied() - us.pinned()) | PointSet::of(1)).highest();
  const PointSet closed = position.closed();
  const PointSet ahead = closed & PointSet::between(std::max(last - 12, 0), last);
  const int entry = (closed & PointSet::between(19, 24)).size();
  const int wall = longest_run(ahead);
  summary[kPipsToPass] =
      share(us.pips(std::max(opposite(position.them.occupied().highest()) - 1, 0)),
            game == Game::kPortes ? 200 : 360);
  summary[kClosedAhead] = share(ahead.size(), 8);
  summary[kLongestWall] = share(wall * wall, 36);
  summary[kEntryClosed] = share(entry * entry, 36);
  write_timing(game, position, summary);

  const Shots shots(position);
  const PointSet targets = position.targets();
  for (const Point point : targets& PointSet::between(0, last)) {
    tactics[point - 1] = share(shots.reaching(PointSet::of(point)), 36);
  }
  summary[kAnyHit] = share(shots.reaching(targets), 36);
  summary[kHomeHit] = share(shots.reaching(targets & kHome), 36);
  summary[kTwoTargets] = share(shots.reaching_two(targets), 36);
  summary[kPointOnBlot] = share(shots.making(targets, {}), 36);
  const PointSet wanted = PointSet::between(1, 8) - us.made();
  summary[kNewPoint] = share(shots.making(wanted, wanted & us.singles()), 36);
  summary[kNoMove] = us.all_home() ? 0 : share(36 - shots.reaching(kBoard), 36);
  summary[kLastTrapped] = last > kHomeEdge ? share(36 - shots.running(last), 36) : 0;
}

/// Writes the kTacticalInputs of an unfinished position over zeros.
HWY_INLINE void write_tactics(const Rules& rules, const Position& position, std::int16_t* tactics) {
  const bool contact = position.has_contact();
  const std::array pips = {position.us.pips(), position.them.pips()};
  // Being on roll is worth four pips.
  const int lead = static_cast<int>(250.0F * (pips[1] - pips[0] + 4) /
                                    std::sqrt(static_cast<float>(pips[0] + pips[1] + 8)));
  for (const int side : {0, 1}) {
    const Position view = side == 0 ? position : position.flipped();
    std::int16_t* summary = tactics + side * kTacticsPerSide + 24;
    summary[kPips] = share(pips[side], 360);
    summary[kPipsToHome] = share(view.us.pips(kHomeEdge), 270);
    summary[kRaceLead] = share(std::max(side == 0 ? lead : -lead, 0), 1000);
    summary[kLastChecker] = share(view.us.occupied().highest(), kBar);
    if (contact) write_contact(rules.game, view, tactics + side * kTacticsPerSide);
  }
  tactics[kContactTactic] = share(contact, 1);
  tactics[kOptionTactic] = share(contact && rules.option_is_on(), 1);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
