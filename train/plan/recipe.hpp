#pragma once

#include <cstdint>
#include <optional>

#include "nn/shape.hpp"
#include "train/play/self_play.hpp"

namespace tavli::train {

/// Work is counted in core-hours, or in games at this rate, so that a run of `--games` does not
/// depend on the machine.
inline constexpr double kGamesPerCoreHour = 300'000;

/// Everything that decides what is learnt, apart from where a run starts and how long it lasts.
struct Recipe {
  /// Its targets are those of the last stage. Cheaper ones come first, while the network's errors
  /// are larger than theirs.
  SelfPlay play;
  std::uint64_t taught_games = 0;    ///< The game at which a larger teacher stops playing.
  std::uint64_t sampled_games = 0;   ///< The game at which the sampled stage ends.
  std::uint64_t averaged_games = 0;  ///< The game at which the averaged stage ends.

  nn::Shape shape;
  int round_games = 0;
  int batch = 0;
  int replay = 0;

  double learning_rate = 0;  ///< Until the cooldown.
  double weight_decay = 0.05;
  /// The share of a wide layer's units that should be on in a position. Inference skips the rest.
  double density = 0.15;
  /// How often a target is learnt from, on average. A cheap one gets a quarter of it.
  double reuse = 4;

  Targets targets_of(std::uint64_t game) const;
};

/// The model that a run goes on from.
struct Origin {
  nn::Shape shape;
  std::uint64_t games = 0;
};

/// The recipe for a run of so many core-hours, once it has played so many games. Its sizes never
/// fall as either grows.
Recipe recipe_for(double core_hours, std::uint64_t games, const std::optional<Origin>& origin);

/// The share of the learning rate at a point from 0 to 1 in a run: flat, and then a cooldown. A run
/// that is made twice as long as it ends is thus just where one of that length would be.
double rate_share(double progress);

}  // namespace tavli::train
