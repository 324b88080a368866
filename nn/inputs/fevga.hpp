#pragma once

#include "nn/inputs/features.hpp"

// The tactical inputs of Fevga, which fill the same room as those of the other games. Each side has
// a block, the side on roll first. All but the race needs contact.

namespace tavli::nn::fevga {

/// For each point with a checker: how many of the six dice are blocked from it.
inline constexpr int kFirstBlocked = 0;
/// For each empty point that would block the opponent: by how many dice a spare checker gets there.
inline constexpr int kFirstReach = 24;

/// The summaries, after the four of the race that every game has.
inline constexpr int kFirstSummary = 48;
enum Summary {
  kFirstToGo = kLastChecker + 1,  ///< The pips until the first checker has passed.
  kPipsToPass,                    ///< Until every checker is halfway.
  kSparePips,                     ///< To bring home all but the checkers that block.
  kBlockedMoves,                  ///< The blocked dice of all the checkers.
  kWall,                          ///< The longest run of closed points ahead, squared.
  kBehindWall,                    ///< The checkers that must pass it, by its length.
  kPrimed,                        ///< Those, if it is six long.
  kLastTrapped,                   ///< The rolls with which the last checker cannot take both dice.
  kSummaryCount
};

/// For each die its DieInputs up to kRunningOut, and then the RollInputs up to kLosingPoint.
/// A hold is a point in a wall of three or more, and a point is any other that blocks.
inline constexpr int kFirstDie = kFirstSummary + kSummaryCount;
inline constexpr int kPerDie = kRunningOut + 1;
inline constexpr int kFirstRoll = kFirstDie + 6 * kPerDie;
inline constexpr int kPerSide = kFirstRoll + kLosingPoint + 1;

inline constexpr int kContact = 2 * kPerSide;
inline constexpr int kOption = kContact + 1;
static_assert(kOption + 1 == tactical_inputs(FeatureVersion::kMobility));

}  // namespace tavli::nn::fevga
