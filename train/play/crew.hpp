#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/search/evaluator.hpp"
#include "engine/support/duration.hpp"
#include "engine/support/thread_pool.hpp"
#include "nn/network.hpp"
#include "train/play/cluster.hpp"
#include "train/play/sample.hpp"
#include "train/recipe.hpp"

namespace tavli::train {

/// Games of self-play, by their indices.
struct GameRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// What some games gave, in the order of their indices.
struct Harvest {
  Samples samples;
  Seconds playing{};  ///< Processor time, summed over the threads.
};

/// The threads of every rank, which share out the games of a round. Who plays a game makes no
/// difference to it.
class Crew {
 public:
  /// Every rank makes one at the same time.
  Crew(Cluster& cluster, int threads);

  /// On rank 0: the threads of all ranks.
  int size() const;
  ThreadPool& pool() { return pool_; }

  /// On rank 0: has the games played, while one of its own threads first runs `meanwhile`.
  /// The games of a rank that is lost are played here.
  Harvest play(const Recipe& recipe, const nn::Network& network, const Evaluator& evaluator,
               GameRange games, const std::function<void()>& meanwhile);

  /// On rank 0: lets the other ranks go.
  void dismiss();

  /// On the other ranks: plays what rank 0 asks for, until dismissed or interrupted.
  void serve();

  bool lost_a_rank() const { return cluster_.broken(); }

 private:
  std::vector<GameRange> share_out(GameRange games) const;
  Harvest play_here(const Recipe& recipe, const Evaluator& evaluator, GameRange games,
                    const std::function<void()>& meanwhile);

  Cluster& cluster_;
  ThreadPool pool_;
  std::vector<int> threads_;    // Of each rank.
  double meanwhile_share_ = 0;  // Of all the work of the last round.
};

}  // namespace tavli::train
