#pragma once

#include <array>
#include <vector>

#include "engine/rules/games.hpp"

namespace tavli {

inline constexpr int kLongestMatch = 99;

/// Who starts a game.
enum class Starter { kUs, kThem, kThrow };

/// Our chance of winning a match between equals, before each of its games. It follows from how each
/// game ends for its starter, by the rules: the games are taken in turn, a winner starts the next,
/// and a tie is played again from an opening throw. How the score changes play is left out.
class MatchTable {
 public:
  /// For every score at which we need at most `ours` points, and they `theirs`.
  MatchTable(std::vector<Game> games, int ours, int theirs);

  /// With the points that each side still needs, and the next game's place in the list.
  double chance(int ours, int theirs, std::size_t game, Starter starter) const;

  /// Once that game has ended in this way.
  double chance_after(int ours, int theirs, std::size_t game, Outcome outcome) const;

 private:
  std::size_t index(int ours, int theirs, std::size_t game) const;

  std::vector<Game> games_;
  int most_theirs_;
  std::vector<std::array<double, 3>> chances_;  // By Starter.
};

}  // namespace tavli
