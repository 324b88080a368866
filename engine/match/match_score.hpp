#pragma once

#include <optional>
#include <vector>

#include "engine/match/match_table.hpp"
#include "engine/rules/stakes.hpp"

namespace tavli {

/// A match during one of its games, from one side's view. Both scores are short of the length.
struct MatchScore {
  int length = 1;
  int ours = 0;
  int theirs = 0;
  std::vector<Game> games;
  std::size_t game = 0;  ///< The place in `games` of the one in hand.

  MatchScore flipped() const { return {length, theirs, ours, games, game}; }
};

/// What a game means for the match.
struct MatchStakes {
  Stakes stakes;
  double middle = 0;  ///< The chance of winning the match at a value of 0.
  double unit = 0;    ///< What a value of 1 adds to that.

  double match_chance(const Chances& chances) const;
  MatchStakes flipped() const { return {stakes.flipped(), 1 - middle, unit}; }
};

MatchStakes match_stakes(const MatchScore& score);

/// Those of the match if there is one, and else points.
inline Stakes stakes_of(const std::optional<MatchScore>& score) {
  return score ? match_stakes(*score).stakes : kPoints;
}

}  // namespace tavli
