#pragma once

#include <cstdint>

#include "engine/search/evaluator.hpp"
#include "nn/files/model.hpp"
#include "train/learn/learner.hpp"
#include "train/learn/replay.hpp"
#include "train/play/crew.hpp"
#include "train/recipe.hpp"

namespace tavli::train {

/// What one or more rounds did.
struct Work {
  std::uint64_t games = 0;
  std::uint64_t steps = 0;
  Losses loss_sums;  ///< Over the steps.
  Seconds playing{};
  Seconds learning{};

  Work& operator+=(const Work& other);
};

/// Self-play and learning, a round at a time. They overlap with a fixed lag: while one thread
/// learns from the games up to round n, the others play round n + 1 with the weights from before.
/// So the weights depend on the recipe and the number of games alone, not on threads or ranks.
class Trainer {
 public:
  Trainer(Recipe recipe, const nn::Model& start);

  /// Goes on from what `store` wrote beside the model.
  Trainer(Recipe recipe, const nn::TensorFile& stored);

  /// `progress` runs from 0 to 1 over the whole run, and sets the learning rate.
  /// Throws Diverged, and the trainer is then of no more use.
  Work run_round(Crew& crew, std::uint64_t games, double progress);

  const nn::Network& network() const { return network_; }
  std::uint64_t games() const { return games_; }
  /// With those that the starting model had played.
  std::uint64_t lifetime_games() const { return inherited_games_ + games_; }
  std::uint64_t positions() const { return positions_; }
  double learning_rate(double progress) const;

  void store(nn::TensorFile& file) const;

 private:
  void learn(double progress, Work& work);

  Recipe recipe_;
  Learner learner_;
  Replay replay_;
  nn::Network network_;
  SharedEvaluator evaluator_;
  std::uint64_t inherited_games_;
  std::uint64_t games_ = 0;
  std::uint64_t positions_ = 0;
  std::uint64_t lessons_due_ = 0;  // Samples to draw that new games have paid for.
};

}  // namespace tavli::train
