#pragma once

#include <optional>
#include <string>

#include "train/cluster/workers.hpp"
#include "train/run/run_folder.hpp"

namespace tavli::train {

/// Plays a run's matches, and from them keeps its folder's best and approved models.
class Examiner {
 public:
  Examiner(Opponent opponent, RunFolder& folder, Workers& workers);

  /// Spends about this long on the newest model, and returns its strength against the opponent;
  /// nothing if it was stopped. Throws std::runtime_error if the opponent fails.
  std::optional<Strength> measure(const RunState& state, Seconds time);

  /// Plays a finished run's model against its start and against the user's everyday model, at 0 ply
  /// and under search. Returns the verdict; nothing if it was stopped.
  std::optional<std::string> judge(const RunState& state);

 private:
  Opponent opponent_;
  RunFolder& folder_;
  Workers& workers_;
};

}  // namespace tavli::train
