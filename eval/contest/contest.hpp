#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/support/thread_pool.hpp"
#include "eval/contest/scoreboard.hpp"

namespace tavli::eval {

/// Plays the pairs that a scoreboard lacks, on many threads. A pair's dice depend on its id alone.
class Contest {
 public:
  /// Called for each finished pair, one call at a time and after the pair has been recorded.
  /// Returning false ends the run once the pairs in hand are finished.
  using Observer = std::function<bool(PairId, const PlayedPair&)>;

  /// Both throw InputError if an entrant cannot play on the terms.
  Contest(Scoreboard board, std::vector<Entrant> entrants, Evaluators judges);
  Contest(const Terms& terms, const std::vector<Entrant>& entrants, const Evaluators& judges);

  /// The first fault ends the run, and is returned. After that or a stop, the pairs in hand are
  /// given up at their next play.
  std::optional<Fault> run(ThreadPool& pool, const Observer& observer,
                           const std::stop_token& stop = {});

  const Scoreboard& board() const { return board_; }

 private:
  std::optional<PairId> hand_out();
  void work(const Observer& observer);

  Scoreboard board_;
  std::vector<Entrant> entrants_;
  Evaluators judges_;
  std::vector<std::int64_t> handed_out_;  // For each pairing.
  std::mutex mutex_;
  bool ending_ = false;
  std::stop_source giving_up_;
};

}  // namespace tavli::eval
