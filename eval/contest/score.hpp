#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "eval/contest/pair.hpp"
#include "eval/statistics/per_game.hpp"
#include "eval/statistics/sprt.hpp"

namespace tavli::eval {

/// How some games went, for the first of two entrants.
struct Tally {
  Tally() = default;
  /// `luck` is whether it is judged.
  explicit Tally(bool luck);

  PerGame points;  ///< With luck taken out.
  PerGame plain_points{PerGame::kPlainSpread};
  PerGame win_share;  ///< With luck taken out, and a tie counting half.
  std::array<std::int64_t, kOutcomeCount> outcomes{};

  void add_pair(std::span<const GameResult> results);

  std::int64_t games() const;
  std::int64_t count(Outcome outcome) const { return outcomes[index_of(outcome)]; }
  std::int64_t wins(Seat seat) const {
    return seat == 0 ? count(Outcome::kWin1) + count(Outcome::kWin2)
                     : count(Outcome::kLose1) + count(Outcome::kLose2);
  }
};

/// How a pairing stands.
struct Score : Tally {
  Score() = default;
  Score(std::array<int, 2> pairing, bool luck);

  std::array<int, 2> entrants{};
  ByGame<Tally> by_game;
  PerGame match_lead;  ///< The share of matches won, with luck taken out, less a half.
  std::array<std::int64_t, 2> matches_won{};
  std::array<std::int64_t, 2> decisions{};
  std::array<double, 2> seconds{};
  std::array<std::int64_t, 2> overruns{};
  std::array<std::int64_t, 2> faults{};
  std::optional<Verdict> verdict;  ///< Once the sequential test has ended.

  /// `kinds` says which game each of the pair's is.
  void add(const PairResult& pair, std::span<const Game> kinds);

  /// What the sequential test is about.
  const PerGame& tested(const Terms& terms) const { return terms.for_match ? match_lead : points; }
  std::string_view verdict_name() const { return name_of(verdict.value_or(Verdict::kUndecided)); }
  double seconds_a_decision(Seat seat) const;
};

/// An entrant's place in a tournament.
struct Standing {
  int entrant = 0;
  std::int64_t games = 0;
  Estimate rating;  ///< In points a game against the average entrant.
  Estimate elo;
};

/// The best first.
std::vector<Standing> standings(int entrants, std::span<const Score> scores);

}  // namespace tavli::eval
