#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "engine/notation/position_text.hpp"
#include "eval/statistics/sprt.hpp"

namespace tavli::eval {

inline constexpr std::int64_t kMostGames = 1'000'000'000'000;
inline constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max() / 2;

/// One of several shares of a contest's pairs.
struct Shard {
  int index = 0;
  int count = 1;

  /// Reads `K/N`, with K from 1. Throws InputError.
  static Shard parse(std::string_view text);
  friend bool operator==(const Shard&, const Shard&) = default;
};

/// The terms of a match or tournament. With the entrants, they decide every game.
struct Terms {
  Rules rules;              ///< The options; `games` says which game.
  std::vector<Game> games;  ///< Taken in turn: by pairs, or within a match to some points.
  /// If there are any, each pair starts from the next of these, and is of its game.
  std::vector<GamePosition> positions;
  std::uint64_t seed = 0;
  int match_length = 0;  ///< If not 0, a pair is two matches to so many points.
  /// Then the match is what counts: for players that do not say, for luck, and for the SPRT.
  bool for_match = false;
  /// The games, or with a `match_length` the matches, for each pairing.
  std::int64_t count = kNoLimit;
  std::optional<Sprt> sprt;
  bool gauntlet = false;  ///< The first entrant meets each of the others, and they do not meet.
  int late = 0;           ///< How many of the last entrants joined after the start.
  Shard shard;
  bool forfeit = false;  ///< A player that fails loses that game double, and the contest goes on.

  std::int64_t pairs() const { return (count + 1) / 2; }
};

/// Sets `count` from `--games` and `--matches`, or in a new contest by default. Throws InputError
/// if those, `--to`, `--sprt` and `--shard` do not go together.
void set_count(Terms& terms, std::optional<std::int64_t> games, std::optional<std::int64_t> matches,
               bool is_new);

}  // namespace tavli::eval
