#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "train/run/plan.hpp"

namespace tavli::tools {

/// The command line of `tavli train`, laid over a plan: the default one, or a resumed run's.
struct TrainOptions {
  train::Plan plan;
  std::string out;
  bool resume = false;
  bool json = false;
  std::optional<int> threads;

  // What the defaults of a new run depend on.
  std::optional<Game> game;
  std::optional<std::uint64_t> seed;
  std::optional<std::vector<int>> hidden;
  std::optional<int> scout;
  std::optional<std::uint64_t> sampled_games;
  std::optional<std::uint64_t> averaged_games;
  std::optional<int> round_games;
  std::optional<double> learning_rate;
  std::optional<int> batch;
  std::optional<double> reuse;
  std::optional<std::uint64_t> games;
  std::optional<Seconds> time;
  std::optional<Seconds> checkpoint_every;

  void declare(Command& command);

  /// Puts those of the optional settings that were given into the plan.
  void apply();
};

}  // namespace tavli::tools
