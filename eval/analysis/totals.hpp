#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "eval/analysis/analysis.hpp"

namespace tavli::eval {

/// How well some turns were played.
struct Figures {
  std::int64_t decisions = 0;  ///< Turns with more than one legal play.
  std::int64_t errors = 0;     ///< Those short of a blunder.
  std::int64_t blunders = 0;
  double equity_lost = 0;
  double luck = 0;

  void add(const TurnAnalysis& turn);
  double loss_a_decision() const { return decisions > 0 ? equity_lost / decisions : 0; }
  double performance_rating() const { return 500 * loss_a_decision(); }
};

struct PlayerTotals : Figures {
  std::string name;
  std::map<Game, Figures> by_game;
  std::map<std::string_view, Figures> by_kind;

  /// The kinds of position in which there was a decision, where most was lost first.
  std::vector<std::pair<std::string_view, Figures>> costliest_kinds() const;
};

using Table = std::vector<std::vector<std::string>>;

/// Each player's figures over any number of games, in the order that they first appear.
class Totals {
 public:
  Totals() = default;
  explicit Totals(const GameAnalysis& game) { add(game); }
  explicit Totals(const MatchAnalysis& match) { add(match); }

  void add(const GameAnalysis& analysis);
  void add(const MatchAnalysis& match);

  const std::vector<PlayerTotals>& players() const { return players_; }

  // As text, with a head row.
  /// A row for each player, and under it one for each game if they played several.
  Table table() const;
  /// The kinds of position in which each player lost most.
  Table kinds_table() const;

 private:
  std::vector<PlayerTotals> players_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace tavli::eval
