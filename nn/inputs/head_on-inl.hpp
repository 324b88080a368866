// What Portes and Plakoto share. Highway compiles this once for each instruction set, hence the
// guard.
#if defined(TAVLI_HEAD_ON_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_HEAD_ON_INL
#undef TAVLI_HEAD_ON_INL
#else
#define TAVLI_HEAD_ON_INL
#endif

#include "nn/inputs/shared-inl.hpp"
#include "nn/inputs/shots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// The inputs of one side that need contact.
template <class Terms>
HWY_INLINE void write_contact(const Position& position, std::int16_t* tactics) {
  const Side& us = position.us;
  std::int16_t* summary = tactics + 24;
  const Point last = last_free(us);
  const PointSet closed = HeadOn::closed(position);
  const PointSet ahead = closed & PointSet::between(std::max(last - 12, 0), last);
  const int entry = (closed & PointSet::between(19, 24)).size();
  const int wall = longest_run(ahead);
  summary[kPipsToPass] =
      share(us.pips(std::max(HeadOn::across(position.them.occupied().highest()) - 1, 0)),
            Terms::kMostPipsToPass);
  summary[kClosedAhead] = share(ahead.size(), 8);
  summary[kLongestWall] = share(wall * wall, 36);
  summary[kEntryClosed] = share(entry * entry, 36);
  Terms::write_timing(position, summary);

  const Shots shots(us, closed);
  const PointSet targets = HeadOn::targets(position);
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
  summary[kLastTrapped] = last > kHomeEdge ? share(shots.trapping(last), 36) : 0;
}

/// An input for each bit of a nibble.
inline constexpr auto kNibbles = [] {
  std::array<std::array<std::int16_t, 4>, 16> inputs{};
  for (int i = 0; i < 64; ++i) inputs[i / 4][i % 4] = share(i / 4 >> i % 4 & 1, 1);
  return inputs;
}();

/// The kMobilityPerSide inputs of one side, which need contact too.
template <class Terms>
HWY_INLINE void write_mobility(const Position& position, std::int16_t* inputs) {
  const Side& us = position.us;
  const PointSet closed = HeadOn::closed(position);
  const PointSet ahead = closed.reversed().down(kBar + 1 - last_free(us));
  for (int first = 0; first < kPointsAhead; first += 4) {
    std::ranges::copy(kNibbles[ahead.bits() >> first & 15], inputs + kFirstPointAhead + first);
  }
  if (us.count(kBar) > 0 || us.all_home()) return;

  const PointSet exposed = kBoard - PointSet::between(0, HeadOn::across(last_free(position.them)));
  const Mobility mobility(us, closed, Terms::holdings(position, exposed));
  for (int die = 1; die <= 6; ++die) {
    std::int16_t* of_die = inputs + (die - 1) * kDieInputCount;
    write_die(mobility, die, of_die);
    const bool safe = mobility.is_safe(die);
    of_die[kNoSafeMove] = share(mobility.moves(kAnyhow, die) > 0 && !safe, 1);
  }
  write_rolls(mobility, inputs + kFirstRollInput);
  inputs[kFirstRollInput + kUnsafe] = share(mobility.unsafe(), 36);
}

/// `Terms` has what is particular to the game: the scale of kPipsToPass, the summaries of timing,
/// and a side's Holdings among the points that are exposed to attack.
template <class Terms>
HWY_INLINE void write_head_on(FeatureVersion version, bool option, const Position& position,
                              std::int16_t* tactics) {
  write_race(position, tactics + 24, kTacticsPerSide);
  if (!HeadOn::has_contact(position)) return;
  for (const int side : {0, 1}) {
    const Position view = side == 0 ? position : position.flipped();
    write_contact<Terms>(view, tactics + side * kTacticsPerSide);
    if (version >= FeatureVersion::kMobility) {
      write_mobility<Terms>(view, tactics + kFirstMobility + side * kMobilityPerSide);
    }
  }
  tactics[kContactTactic] = share(1, 1);
  tactics[kOptionTactic] = share(option, 1);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
