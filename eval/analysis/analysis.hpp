#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/search/search.hpp"
#include "eval/records/mat_reader.hpp"

namespace tavli::eval {

/// The equity that a play must lose to be called an error, and a blunder.
inline constexpr float kErrorLoss = 0.02F;
inline constexpr float kBlunderLoss = 0.08F;

struct TurnAnalysis {
  Review review;
  bool forced = false;
  float luck = 0;  ///< Of the roll, for the side that threw it.

  bool is_error() const { return review.loss >= kErrorLoss; }
  bool is_blunder() const { return review.loss >= kBlunderLoss; }
};

/// An error or blunder, in words.
struct Mistake {
  std::size_t turn;
  std::int64_t line;
  std::string player;
  std::string kind;
  double loss;
  std::string position;
  std::string dice;
  std::string played;
  std::string best;
};

struct GameAnalysis {
  ReadGame game;
  std::vector<TurnAnalysis> turns;
  std::optional<MatchScore> score;  ///< For seat 0, if the game is rated for the match.

  std::string heading() const;
  std::vector<Mistake> mistakes() const;
};

struct PlayerSummary {
  std::string name;
  std::int64_t decisions = 0;  ///< Turns with more than one legal play.
  std::int64_t errors = 0;     ///< Those short of a blunder.
  std::int64_t blunders = 0;
  double equity_lost = 0;
  double luck = 0;

  double loss_a_decision() const { return decisions > 0 ? equity_lost / decisions : 0; }
  double performance_rating() const { return 500 * loss_a_decision(); }
};

struct MatchAnalysis {
  std::string file;
  int ply = 0;
  int cube_actions = 0;
  std::vector<std::string> models;  ///< The ids of those used.
  std::vector<GameAnalysis> games;

  std::int64_t turns() const;
  /// By name, in the order that they first appear.
  std::vector<PlayerSummary> players() const;
  /// The players' figures as text, with a head row.
  std::vector<std::vector<std::string>> summary_table() const;
  /// What was left out of account, as a sentence.
  std::string scope() const;
};

/// Rates every turn for the record's match, or else for points. Throws Stopped.
MatchAnalysis analyse(std::string file, ReadMatch match, int ply,
                      const std::function<const Evaluator&(Game)>& models, ThreadPool& pool,
                      const Watch& watch = {});

}  // namespace tavli::eval
