#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/rules/games.hpp"

// The inputs of a network: the board, the tactics, then mobility. Each block has the side on roll
// first. A change to anything here is a new feature version, and old models keep the old one.
// The tactics and mobility here are those of Portes and Plakoto; fevga.hpp has its own.

namespace tavli::nn {

/// Each version has the inputs of the one before, and then more.
enum class FeatureVersion { kTactics = 1, kMobility = 2, kNewest = kMobility };

// The board. Every checker and every pin raises one input, so a move changes only two.

/// For each point and the bar: at least 1, 2, 3 and 4 checkers, then the surplus.
inline constexpr int kUnitsPerPoint = 5;
inline constexpr float kSurplusPerChecker = 0.25F;
/// Then at least 1 to 15 checkers off.
inline constexpr int kCheckerInputs = 25 * kUnitsPerPoint + kCheckers;

/// The input raised by a side's nth checker on a Point, counting from 0. `side` is 0 if on roll.
constexpr int checker_input(int side, Point point, int nth) {
  return side * kCheckerInputs +
         (point == kOff ? 25 * kUnitsPerPoint + nth
                        : (point - 1) * kUnitsPerPoint + std::min(nth, kUnitsPerPoint - 1));
}

/// How much one checker or pin raises a board input.
constexpr float board_step(int input) {
  const int unit = input % kCheckerInputs;
  const bool surplus = input < 2 * kCheckerInputs && unit < 25 * kUnitsPerPoint &&
                       unit % kUnitsPerPoint == kUnitsPerPoint - 1;
  return surplus ? kSurplusPerChecker : 1;
}

constexpr int pin_input(int side, Point point) {
  return 2 * kCheckerInputs + side * 24 + point - 1;
}

constexpr int board_inputs(Game game) {
  return 2 * kCheckerInputs + (description_of(game).has_pins ? 2 * 24 : 0);
}

// The tactics, each from 0 to 1. For each side, as if it were to roll: the share of rolls that
// hit or pin on each of its 24 points, then the summaries.

enum Summary {
  kPips,
  kPipsToHome,
  kRaceLead,      ///< In standard deviations of a race of that length.
  kLastChecker,   ///< Its point.
  kPipsToPass,    ///< Until every checker is past the opponent's last.
  kSparePips,     ///< Before the back checkers must run, or the deepest pin must be let go.
  kBackCheckers,  ///< In the opponent's home, or behind the deepest pin.
  kClosedAhead,   ///< Closed points among the 12 ahead of the last checker.
  kLongestWall,   ///< The longest run of them.
  kEntryClosed,   ///< Closed points in the opponent's home, squared.
  kAnyHit,        ///< This and the rest are shares of the 36 rolls.
  kHomeHit,
  kTwoTargets,  ///< Two blots are in reach.
  kPointOnBlot,
  kNewPoint,  ///< Makes a point from 1 to 8.
  kNoMove,
  kLastTrapped,  ///< The last checker cannot take both dice.
  kSummaryCount
};

inline constexpr int kTacticsPerSide = 24 + kSummaryCount;
/// After both sides: whether there is contact, and whether the game's rule option is on.
inline constexpr int kContactTactic = 2 * kTacticsPerSide;
inline constexpr int kOptionTactic = kContactTactic + 1;

// Mobility, which counts as tactics too: what the dice would force on each side. For each die from
// 1 to 6 its DieInputs, then the RollInputs, then whether each point ahead of the last checker is
// closed. A hold is a pin in Plakoto, and an anchor in Portes.

/// The ways to play, each stricter than the last. Only points that can still be attacked count.
enum Constraint { kAnyhow, kKeepingHolds, kKeepingPoints, kConstraintCount };

enum DieInput {
  kBlocked,     ///< There are few moves with it, or none.
  kCostsHold,   ///< How many fewer keep every hold.
  kCostsPoint,  ///< How many fewer again keep every point.
  kRunningOut,  ///< Of twelve moves, those that do not keep every hold.
  kNoSafeMove,
  kDieInputCount
};

/// Shares of the 36 rolls.
enum RollInput { kCutShort, kLosingHold, kLosingPoint, kUnsafe, kRollInputCount };

inline constexpr int kPointsAhead = 12;
inline constexpr int kFirstRollInput = 6 * kDieInputCount;
inline constexpr int kFirstPointAhead = kFirstRollInput + kRollInputCount;
inline constexpr int kMobilityPerSide = kFirstPointAhead + kPointsAhead;
inline constexpr int kFirstMobility = kOptionTactic + 1;

constexpr int tactical_inputs(FeatureVersion version) {
  return kFirstMobility + (version >= FeatureVersion::kMobility ? 2 * kMobilityPerSide : 0);
}

/// Tactical inputs are held as multiples of 2^-15, so that every path sees the same numbers.
using Tactics = std::array<std::int16_t, tactical_inputs(FeatureVersion::kNewest)>;
inline constexpr float kTacticUnit = 0x1p-15F;

/// The version that a game's first models had.
constexpr FeatureVersion first_version(Game game) {
  const bool head_on =
      with_game(game, []<class G>(G /*game*/) { return std::is_base_of_v<HeadOn, G>; });
  return head_on ? FeatureVersion::kTactics : FeatureVersion::kMobility;
}

constexpr int input_count(Game game, FeatureVersion version) {
  return board_inputs(game) + tactical_inputs(version);
}

/// Calls `use` with the index and the value of each board input that is not zero.
template <class Use>
constexpr void for_each_board_input(const Position& position, Use use) {
  for (const int index : {0, 1}) {
    const Side& side = index == 0 ? position.us : position.them;
    for (const Point point : side.occupied() | PointSet::of(kOff)) {
      const int count = side.count(point);
      const int units = point == kOff ? count : std::min(count, kUnitsPerPoint - 1);
      for (int nth = 0; nth < units; ++nth) use(checker_input(index, point, nth), 1.0F);
      if (count > units)
        use(checker_input(index, point, units), (count - units) * kSurplusPerChecker);
    }
    for (const Point point : side.pinned()) use(pin_input(index, point), 1.0F);
  }
}

/// Writes the `board_inputs` of a position.
void encode_board(const Position& position, std::span<float> inputs);

/// Writes the inputs of an unfinished position. `inputs` has the `input_count` of some version.
void encode(const Rules& rules, const Position& position, std::span<float> inputs);

}  // namespace tavli::nn
