#pragma once

#include <map>
#include <vector>

#include "eval/contest/schedule.hpp"
#include "eval/contest/score.hpp"

namespace tavli::eval {

/// The scores of a contest. Pairs are counted in the order of the schedule however they come in, so
/// the scores and the verdicts do not depend on threads, on a break or on shards.
class Scoreboard {
 public:
  /// `luck` is whether it is judged.
  Scoreboard(Terms terms, int entrants, bool luck);

  /// One that is not in the schedule, or is there already, is left out.
  void record(PairId id, const PairResult& result);

  const Terms& terms() const { return terms_; }
  const Schedule& schedule() const { return schedule_; }
  const std::vector<Score>& scores() const { return scores_; }

  /// Whether a pair has come in ahead of its turn to be counted.
  bool is_waiting(PairId id) const { return early_.contains(id); }
  bool finished(int pairing) const;
  bool finished() const;

 private:
  std::vector<Game> games_of(PairId id, const PairResult& result) const;

  Terms terms_;
  Schedule schedule_;
  std::vector<Score> scores_;
  std::map<PairId, PairResult> early_;
};

}  // namespace tavli::eval
