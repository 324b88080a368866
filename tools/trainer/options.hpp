#pragma once

#include <optional>
#include <string>

#include "tools/cli/command.hpp"
#include "train/plan/plan.hpp"
#include "train/run/metrics.hpp"

namespace tavli::tools {

/// The command line of `tavli train`.
class TrainOptions {
 public:
  std::string out;
  bool resume = false;
  bool json = false;
  std::optional<int> threads;

  void declare(Command& command);

  /// The settings that were given. `done` is how far a resumed run has come, which a limit with a
  /// `+` adds to. Throws InputError.
  train::Choices choices(const train::Metrics& done = {}) const;

 private:
  train::Choices given_;
  Rules rules_;
  std::optional<Opening> opening_;
  std::optional<std::uint64_t> seed_;
};

}  // namespace tavli::tools
