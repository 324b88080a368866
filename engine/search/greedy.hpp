#pragma once

#include <array>
#include <limits>
#include <vector>

#include "engine/rules/plays.hpp"
#include "engine/rules/stakes.hpp"
#include "engine/search/evaluator.hpp"

namespace tavli {

struct RatedPlay {
  Position after;   ///< With the other side on roll.
  Chances chances;  ///< For the side that makes the play.
  int ply = 0;      ///< The depth that it was really rated at.
};

/// The best play for each roll, in the order of kRolls.
using BestPlays = std::array<RatedPlay, kRollCount>;

/// The chances before the roll: the mean over the 36 ways that the dice can fall.
Chances mean_over_rolls(const BestPlays& plays);

/// How much of a roll's plays the evaluator's shortlist keeps. See Evaluator::shortlist.
inline constexpr float kUsualBreadth = 1;
inline constexpr float kEveryPlay = std::numeric_limits<float>::infinity();

/// Rates and picks plays at 0 ply: the inner loop of search, self-play, rollouts and luck.
/// It keeps its buffers between calls, so each thread needs its own.
class Greedy {
 public:
  Greedy(const Rules& rules, const Evaluator& evaluator) : rules_(rules), evaluator_(evaluator) {}

  /// The chances of the side on roll, in any position.
  Chances rate(const Position& position) const;

  /// The plays of a roll that `breadth` keeps, in no order. Valid until the next call.
  const std::vector<RatedPlay>& rate_plays(const Position& position, Dice dice,
                                           float breadth = kEveryPlay);

  /// Stakes are always those of the side on roll.
  RatedPlay best_play(const Position& position, Dice dice, const Stakes& stakes,
                      float breadth = kEveryPlay);

  BestPlays best_plays(const Position& position, const Stakes& stakes,
                       float breadth = kUsualBreadth);

 private:
  /// Adds a roll's tabled plays to `rated_`, and those of the others that `breadth` keeps to
  /// `waiting_`.
  void add_plays(const Position& position, Dice dice, float breadth);
  void rate_waiting();

  Rules rules_;
  const Evaluator& evaluator_;
  Plays plays_;
  Plays waiting_;  // For the evaluator.
  std::vector<Chances> chances_;
  std::vector<RatedPlay> rated_;
};

}  // namespace tavli
