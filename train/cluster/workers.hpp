#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/search/evaluator.hpp"
#include "engine/support/thread_pool.hpp"
#include "nn/network.hpp"
#include "train/cluster/cluster.hpp"
#include "train/cost.hpp"
#include "train/play/self_play.hpp"
#include "train/play/strength.hpp"

namespace tavli::train {

/// Games of self-play, by their indices.
struct GameRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// A network, and the same ready to play.
struct ReadyNetwork {
  explicit ReadyNetwork(nn::Network weights);

  nn::Network network;
  SharedEvaluator evaluator;
};

/// What a round of games gave.
struct PlayedGames {
  std::vector<Samples> samples;  ///< In the order of the games.
  bool whole = true;             ///< False if a signal or a lost rank cut the round short.
  Cost cost;                     ///< With that of what was done meanwhile.
};

/// The threads of every rank, which share out self-play and matches. Who plays a game of self-play
/// makes no difference to it.
class Workers {
 public:
  /// Every rank makes one at the same time. By default ranks share out their machine's cores, and
  /// rank 0, which learns, may use them all.
  Workers(Cluster& cluster, std::optional<int> threads);

  ThreadPool& pool() { return pool_; }

  /// On the other ranks: plays what rank 0 asks for, until dismissed or stopped.
  void serve();

  // The rest is for rank 0.

  /// The threads of all ranks.
  int size() const;

  /// Has the games played, and runs `meanwhile` on the same pool.
  PlayedGames play(const SelfPlay& settings, const ReadyNetwork& player, GameRange games,
                   const std::function<Cost()>& meanwhile);

  /// Has a match played. Throws eval::Fault.
  Strength measure(const nn::Network& model, const Opponent& opponent, MatchTerms terms);

  /// Lets the other ranks go.
  void dismiss();

  /// Whether a signal has come, or a rank is lost.
  bool must_stop() const;

 private:
  std::vector<GameRange> share_out(GameRange games) const;
  PlayedGames play_here(const SelfPlay& settings, const Evaluator& evaluator, GameRange games,
                        const std::function<Cost()>& meanwhile);

  Cluster& cluster_;
  ThreadPool pool_;
  std::vector<int> threads_;    // Of each rank.
  double meanwhile_share_ = 0;  // Of all the work of the last round.
};

}  // namespace tavli::train
