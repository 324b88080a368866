// Inputs of every game. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_SHARED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_SHARED_INL
#undef TAVLI_SHARED_INL
#else
#define TAVLI_SHARED_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include "nn/inputs/features.hpp"
#include "nn/inputs/mobility-inl.hpp"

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

/// An input for each number of moves that a die can have.
using ByMoves = std::array<std::int16_t, 4 * kCheckers + 1>;
inline constexpr ByMoves kLack = {share(8, 8), share(4, 8), share(2, 8), share(1, 8)};
inline constexpr ByMoves kShortOfTwelve = [] {
  ByMoves inputs{};
  for (int moves = 0; moves < 12; ++moves) inputs[moves] = share(12 - moves, 12);
  return inputs;
}();

/// Writes the summaries from kPips to kLastChecker. Those of the other side lie `stride` further.
HWY_INLINE void write_race(const Position& position, std::int16_t* summary, int stride) {
  const std::array pips = {position.us.pips(), position.them.pips()};
  // Being on roll is worth four pips.
  const int lead = static_cast<int>(250.0F * (pips[1] - pips[0] + 4) /
                                    std::sqrt(static_cast<float>(pips[0] + pips[1] + 8)));
  for (const int index : {0, 1}) {
    const Side& side = index == 0 ? position.us : position.them;
    summary[kPips] = share(pips[index], 360);
    summary[kPipsToHome] = share(side.pips(kHomeEdge), 270);
    summary[kRaceLead] = share(std::max(index == 0 ? lead : -lead, 0), 1000);
    summary[kLastChecker] = share(side.occupied().highest(), kBar);
    summary += stride;
  }
}

/// Writes a die's inputs from kBlocked to kRunningOut.
HWY_INLINE void write_die(const Mobility& mobility, int die, std::int16_t* inputs) {
  const auto lack = [&](Constraint constraint) { return kLack[mobility.moves(constraint, die)]; };
  inputs[kBlocked] = lack(kAnyhow);
  inputs[kCostsHold] = lack(kKeepingHolds) - lack(kAnyhow);
  inputs[kCostsPoint] = lack(kKeepingPoints) - lack(kKeepingHolds);
  inputs[kRunningOut] = kShortOfTwelve[mobility.moves(kKeepingHolds, die)];
}

/// Writes the RollInputs from kCutShort to kLosingPoint.
HWY_INLINE void write_rolls(const Mobility& mobility, std::int16_t* inputs) {
  inputs[kCutShort] = share(mobility.cut_short(), 36);
  inputs[kLosingHold] = share(mobility.spoiling(kKeepingHolds), 36);
  inputs[kLosingPoint] = share(mobility.spoiling(kKeepingPoints), 36);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
