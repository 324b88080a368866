#include "train/plan/recipe.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tavli::train {
namespace {

/// The sizes that repay themselves in a run of at least `core_hours`.
struct Size {
  double core_hours;
  std::array<int, 3> hidden;
  int round_games;
  int batch;
  int replay;
  double learning_rate;
};

constexpr std::array<Size, 6> kSizes{{{0, {256, 128, 32}, 64, 2048, 500'000, 4e-3},
                                      {0.3, {384, 128, 32}, 128, 4096, 1'000'000, 3e-3},
                                      {3, {512, 192, 32}, 128, 4096, 2'000'000, 2e-3},
                                      {24, {768, 256, 32}, 256, 8192, 2'000'000, 1.5e-3},
                                      {200, {1024, 256, 32}, 512, 16384, 2'000'000, 1e-3},
                                      {1500, {1024, 256, 32}, 1024, 32768, 2'000'000, 1e-3}}};
constexpr int kScoutWidth = 64;
/// Until then the network knows so little that the dice's noise hardly matters.
constexpr std::uint64_t kSampledGames = 10'000;

/// A run takes up a size once it has done this share of the work that the size needs. Until then
/// a smaller network plays more games, and has not yet learnt all that it can.
constexpr double kGrowthShare = 0.25;

constexpr double kCooldownShare = 0.5;
constexpr double kFinalRateShare = 0.02;

const Size& size_for(double core_hours) {
  return *std::prev(std::ranges::upper_bound(kSizes, core_hours, {}, &Size::core_hours));
}

}  // namespace

Targets Recipe::targets_of(std::uint64_t game) const {
  if (game < taught_games) return Targets::kTaught;
  if (game < sampled_games) return Targets::kSampled;
  return game < averaged_games ? std::min(play.targets, Targets::kAveraged) : play.targets;
}

Recipe recipe_for(double core_hours, std::uint64_t games, const std::optional<Origin>& origin) {
  const double inherited = origin ? origin->games / kGamesPerCoreHour : 0;
  const double done = inherited + games / kGamesPerCoreHour;
  // A run much shorter than its origin's cannot fill a larger network.
  const bool grows = core_hours >= inherited / 2;
  const Size& size = size_for(std::min(inherited + core_hours, done / kGrowthShare));

  Recipe recipe;
  recipe.shape = {{size.hidden.begin(), size.hidden.end()}, kScoutWidth};
  recipe.round_games = size.round_games;
  recipe.batch = size.batch;
  recipe.replay = size.replay;
  recipe.learning_rate = size.learning_rate;
  if (origin) {
    recipe.shape = grows ? widest_of(recipe.shape, origin->shape) : origin->shape;
    // The full rate would undo more than a short run can learn again.
    const double share = std::sqrt(core_hours / (core_hours + inherited));
    const double quarters = std::max(std::round(4 * share), 1.0);
    // In whole millionths, so that it prints as it would be typed.
    recipe.learning_rate = std::round(recipe.learning_rate * quarters / 4 * 1e6) / 1e6;
  } else {
    recipe.sampled_games = kSampledGames;
  }
  return recipe;
}

double rate_share(double progress) {
  return std::lerp(kFinalRateShare, 1.0, std::clamp((1 - progress) / kCooldownShare, 0.0, 1.0));
}

}  // namespace tavli::train
