#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "engine/rules/rules.hpp"
#include "engine/support/duration.hpp"
#include "engine/support/random.hpp"
#include "nn/shape.hpp"

namespace tavli::train {

/// What a position's target is made from. Each kind is more exact than the last, and dearer.
enum class Targets {
  kSampled,   ///< The best play of the roll that came: plain TD(λ).
  kAveraged,  ///< That less the roll's luck, by a quick look at all 21.
  kSearched,  ///< One ply of search, which also decides duels between close plays.
};

inline constexpr std::array<std::string_view, 3> kTargetsNames{"sampled", "averaged", "searched"};

/// Everything that decides what is learnt, apart from where a run starts and how long it lasts.
struct Recipe {
  /// A rule option that is set here is on in every game. One that is not is on in half of them,
  /// so that one model serves both kinds of table.
  Rules rules;
  std::uint64_t seed = 0;
  nn::Shape shape{{384, 128, 32}, 64};

  /// The last stage. Cheaper ones come first, while the network's errors are larger than theirs.
  Targets targets = Targets::kSearched;
  std::uint64_t sampled_games = 30'000;    ///< The game at which the sampled stage ends.
  std::uint64_t averaged_games = 600'000;  ///< The game at which the averaged stage ends.
  double lambda = 0.45;
  double explore = 0.05;       ///< The share of turns in which a worse play is made.
  double varied_starts = 0.1;  ///< The share of games that start from an unusual position.
  int round_games = 64;

  /// At the start. It falls in a straight line to the end of the run.
  double learning_rate = 4e-3;
  double weight_decay = 0.02;
  /// The share of a wide layer's units that should be on in a position. Inference skips the rest.
  double density = 0.15;
  int batch = 4096;
  /// How often a target is learnt from, on average. A sampled one gets a quarter of it.
  double reuse = 6;
  int replay = 1'000'000;

  Targets targets_of(std::uint64_t game) const {
    if (game < sampled_games) return Targets::kSampled;
    return game < averaged_games ? std::min(targets, Targets::kAveraged) : targets;
  }

  /// A short run has too few games to fill the usual network, and too few steps of the usual batch.
  void fit_to(Seconds time, int threads) {
    if (time * threads >= std::chrono::minutes(20)) return;
    shape.hidden = {256, 128};
    batch = 2048;
  }
};

enum class Purpose { kWeights, kGames, kBatches, kMeasuring };

/// All of a run's chance comes from its seed and from counters, so it has no state to save.
constexpr Random random_for(const Recipe& recipe, Purpose purpose) {
  return Random(recipe.seed).stream(static_cast<std::uint64_t>(purpose));
}

}  // namespace tavli::train
