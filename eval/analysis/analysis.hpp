#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/search/search.hpp"
#include "eval/records/reading.hpp"

namespace tavli::eval {

/// The equity that a play must lose to be called an error, and a blunder.
inline constexpr float kErrorLoss = 0.02F;
inline constexpr float kBlunderLoss = 0.08F;

struct TurnAnalysis {
  Review review;
  bool rated = false;  ///< It was a decision of a player who is wanted.
  float luck = 0;      ///< Of the roll, for the side that threw it.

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
  std::optional<MatchScore> score;         ///< For seat 0, if the game is rated for the match.
  std::array<bool, 2> wanted{true, true};  ///< Whose plays are rated.

  std::string heading() const;
  std::vector<Mistake> mistakes() const;
};

struct MatchAnalysis {
  std::string file;
  int ply = 0;
  int cube_actions = 0;
  bool stops_short = false;
  bool garbled = false;
  std::vector<std::string> models;  ///< The ids of those used.
  std::vector<GameAnalysis> games;

  std::int64_t turns() const;
  /// What was left out of account, as a sentence.
  std::string scope() const;
};

/// Rates every turn for the record's match, or else for points. If a `player` is named, only
/// theirs are compared with other plays. Throws Stopped.
MatchAnalysis analyse(std::string file, ReadMatch match, int ply, const std::string& player,
                      const std::function<const Evaluator&(Game)>& models, ThreadPool& pool,
                      const Watch& watch = {});

}  // namespace tavli::eval
