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

#include "nn/features.hpp"
#include "nn/inference/mobility-inl.hpp"
#include "nn/inference/shots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// `amount` as a share of `full`, up to 1.
constexpr std::int16_t share(int amount, int full) {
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
  const Point last = last_free(us);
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

/// An input for each bit of a nibble.
inline constexpr auto kNibbles = [] {
  std::array<std::array<std::int16_t, 4>, 16> inputs{};
  for (int i = 0; i < 64; ++i) inputs[i / 4][i % 4] = share(i / 4 >> i % 4 & 1, 1);
  return inputs;
}();

/// An input for each number of moves that a die can have.
using ByMoves = std::array<std::int16_t, 4 * kCheckers + 1>;
inline constexpr ByMoves kLack = {share(8, 8), share(4, 8), share(2, 8), share(1, 8)};
inline constexpr ByMoves kShortOfTwelve = [] {
  ByMoves inputs{};
  for (int moves = 0; moves < 12; ++moves) inputs[moves] = share(12 - moves, 12);
  return inputs;
}();

/// The kMobilityPerSide inputs of one side, which need contact too.
HWY_INLINE void write_mobility(Game game, const Position& position, std::int16_t* inputs) {
  const Side& us = position.us;
  const Point last = last_free(us);
  const PointSet ahead = PointSet(position.closed().mirrored().bits() >> (opposite(last) + 1));
  for (int first = 0; first < kPointsAhead; first += 4) {
    std::ranges::copy(kNibbles[ahead.bits() >> first & 15], inputs + kFirstPointAhead + first);
  }
  if (us.count(kBar) > 0 || us.all_home()) return;

  const Mobility mobility(game, position);
  for (int die = 1; die <= 6; ++die) {
    std::int16_t* of_die = inputs + (die - 1) * kDieInputCount;
    const auto lack = [&](Manner manner) { return kLack[mobility.moves(manner, die)]; };
    of_die[kBlocked] = lack(kAnyhow);
    of_die[kCostsHold] = lack(kKeepingHolds) - lack(kAnyhow);
    of_die[kCostsPoint] = lack(kKeepingPoints) - lack(kKeepingHolds);
    of_die[kRunningOut] = kShortOfTwelve[mobility.moves(kKeepingHolds, die)];
    const bool safe = mobility.is_safe(die);
    of_die[kNoSafeMove] = share(mobility.moves(kAnyhow, die) > 0 && !safe, 1);
  }
  std::int16_t* rolls = inputs + kFirstRollInput;
  rolls[kCutShort] = share(mobility.cut_short(), 36);
  rolls[kLosingHold] = share(mobility.spoiling(kKeepingHolds), 36);
  rolls[kLosingPoint] = share(mobility.spoiling(kKeepingPoints), 36);
  rolls[kUnsafe] = share(mobility.unsafe(), 36);
}

/// Writes the `tactical_inputs` of an unfinished position over zeros.
HWY_INLINE void write_tactics(FeatureVersion version, const Rules& rules, const Position& position,
                              std::int16_t* tactics) {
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
    if (contact && version >= FeatureVersion::kMobility) {
      write_mobility(rules.game, view, tactics + kFirstMobility + side * kMobilityPerSide);
    }
  }
  tactics[kContactTactic] = share(contact, 1);
  tactics[kOptionTactic] = share(contact && rules.option_is_on(), 1);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
