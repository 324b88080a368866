#pragma once

#include <cstdint>
#include <optional>

#include "nn/files/model.hpp"
#include "train/cluster/workers.hpp"
#include "train/learn/learner.hpp"
#include "train/learn/replay.hpp"
#include "train/plan/plan.hpp"

namespace tavli::train {

/// What one or more rounds did.
struct Work {
  std::uint64_t games = 0;
  std::uint64_t steps = 0;
  Losses loss_sums;  ///< Over the steps.
  Cost cost;
  Seconds learning{};  ///< That part of the work.

  Work& operator+=(const Work& other);
};

/// Self-play and learning, a round at a time. They overlap with a fixed lag: while the learner
/// works on the games up to round n, round n + 1 is played with the weights from before.
/// So the weights depend on the plan and the number of games alone, not on threads or ranks.
///
/// Both kinds of round throw Diverged, and the trainer is then of no more use.
class Trainer {
 public:
  /// `origin` is the model that the plan goes on from, if any.
  Trainer(const Plan& plan, const std::optional<nn::Model>& origin);

  /// Goes on from what `store` and the replay wrote beside the model.
  Trainer(Plan plan, const nn::TensorFile& stored);

  /// `progress` runs from 0 to 1 over the whole run, and sets the learning rate. A round that is
  /// cut short counts no games, and the next call takes it up with the same result.
  Work run_round(Workers& workers, double progress);

  /// Learns from the games of the last round.
  Work finish(ThreadPool& pool);

  nn::Network network() const { return learner_.network(); }
  const Replay& replay() const { return replay_; }
  std::uint64_t games() const { return games_; }
  /// With those that the starting model had played.
  std::uint64_t lifetime_games() const { return inherited_games_ + games_; }
  std::uint64_t positions() const { return positions_; }
  double learning_rate() const { return rate_; }

  /// All but the network and the replay.
  void store(nn::TensorFile& file) const;

 private:
  void grow_to(const nn::Shape& shape);
  std::size_t window(const Recipe& recipe) const;
  void step(const Recipe& recipe, double progress, ThreadPool& pool, CostMeter& meter, Work& work);
  nn::Network sound_network() const;
  void add_games(const Recipe& recipe, const std::vector<Samples>& games, double progress);

  Plan plan_;
  Learner learner_;
  Replay replay_;
  ReadyNetwork player_;  // The learner's network as the round began.
  std::optional<ReadyNetwork> teacher_;
  std::uint64_t inherited_games_ = 0;
  std::uint64_t games_ = 0;
  std::uint64_t positions_ = 0;
  std::uint64_t batches_ = 0;
  std::uint64_t lessons_due_ = 0;     // Samples to draw that new games have paid for.
  std::uint64_t lessons_waived_ = 0;  // Those of the last round, if it only filled the replay.
  double rate_ = 0;                   // Of the last step.
  double fill_until_ = 0;             // The progress at which learning starts, full replay or not.
};

}  // namespace tavli::train
