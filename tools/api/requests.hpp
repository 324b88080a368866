#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/match/match_score.hpp"
#include "engine/notation/query.hpp"
#include "engine/support/duration.hpp"
#include "eval/records/reading.hpp"

// What can be asked of an Engine. Fields have the names and defaults of the commands' options.

namespace tavli::api {

inline constexpr int kUsualPly = 2;
inline constexpr std::size_t kMostShown = 10'000;
inline constexpr std::int64_t kUsualTrials = 1296;
inline constexpr std::int64_t kMostTrials = 100'000'000;

/// A seed for a user who gave none, short enough to type again.
std::uint64_t fresh_seed();

/// A position, before or after the roll, and the table that it is on.
struct Question {
  Query query;
  Rules table{};                      ///< The options. The query says which game.
  std::optional<MatchScore> score{};  ///< For the side on roll, if there is a match.
  std::vector<std::string> plays{};   ///< To be rated too, however bad they look.

  Rules rules() const { return table.for_game(query.game); }
  Stakes stakes() const { return stakes_of(score); }
};

/// A match, as a user describes it.
struct MatchOptions {
  std::optional<int> to{};
  std::string score{};        ///< `MINE-THEIRS`; by default 0-0.
  std::vector<Game> games{};  ///< By default all.

  /// For a position of this game; nothing if there is no match. Throws InputError.
  std::optional<MatchScore> score_in(Game game) const;
  /// Throws InputError for what is wrong whatever the game.
  void check() const { score_in(games.empty() ? kGames.front() : games.front()); }
};

struct RateOptions {
  std::optional<int> ply{};  ///< By default kUsualPly, or with a `movetime` the most.
  std::optional<Seconds> movetime{};
  std::optional<std::size_t> top{};  ///< The plays to give, all at full depth; or else all.
};

struct RolloutOptions {
  std::optional<std::int64_t> trials{};  ///< By default kUsualTrials, or with an error the most.
  std::optional<double> until_stderr{};
  int ply = 0;
  std::size_t top = 5;
  std::uint64_t seed = 0;
};

struct AnalysisRequest {
  std::string name;  ///< Of the file, for the report.
  std::string bytes;
  eval::ReadingOptions reading{};
  int ply = kUsualPly;
  std::string player{};  ///< Whose plays to rate; by default, everyone's.
};

}  // namespace tavli::api
