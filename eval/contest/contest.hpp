#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/support/thread_pool.hpp"
#include "eval/contest/score.hpp"

namespace tavli::eval {

struct PairId {
  int pairing = 0;
  std::int64_t index = 0;
};

/// A match or a tournament: which pair to play next, and the scores so far.
///
/// A pair's dice depend on its id alone, and pairs are counted in order of their index however
/// they finish. So the scores and the verdicts do not depend on threads, or on a break.
class Contest {
 public:
  /// Called for each finished pair, one call at a time and after the pair has been recorded.
  /// Returning false ends the run once the pairs in hand are finished.
  using Observer = std::function<bool(PairId, const PlayedPair&)>;

  /// Throws InputError if an entrant cannot play on these terms.
  Contest(Terms terms, std::vector<Entrant> entrants, Evaluators judges);

  /// Takes in a pair that was played before a break.
  void record(PairId id, const PairResult& result);

  /// Plays the pairs that are missing. The first fault ends the run, and is returned.
  std::optional<Fault> run(ThreadPool& pool, const Observer& observer);

  const Terms& terms() const { return terms_; }
  const std::vector<Entrant>& entrants() const { return entrants_; }
  const Evaluators& judges() const { return judges_; }
  const std::vector<Score>& scores() const { return scores_; }
  bool finished() const;

 private:
  struct Queue {
    std::int64_t next = 0;                     // The first pair not yet handed out.
    std::map<std::int64_t, PairResult> early;  // Finished ahead of their turn to be counted.
  };

  std::optional<PairId> hand_out();
  void work(const Observer& observer);

  Terms terms_;
  std::vector<Entrant> entrants_;
  Evaluators judges_;
  std::vector<Score> scores_;
  std::vector<Queue> queues_;
  std::mutex mutex_;
  bool stopping_ = false;
};

}  // namespace tavli::eval
