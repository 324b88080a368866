#pragma once

#include <functional>
#include <optional>

#include "train/run/run_folder.hpp"
#include "train/trainer.hpp"

namespace tavli::train {

/// How a run tells the user how it goes.
struct Listener {
  Notify notify;
  /// After each round. The strength is the last that was measured.
  std::function<void(const Metrics&)> on_round;
  /// After a checkpoint, with its line of metrics.
  std::function<void(const Metrics&)> on_checkpoint;
};

/// A training run from start to end: its schedule, its checkpoints and its measurements.
class Run {
 public:
  /// A new run, from a model of the plan's shape. It saves a first checkpoint at once.
  Run(Plan plan, const nn::Model& start, Yardstick yardstick, RunFolder& folder);

  /// A run that goes on from a checkpoint, perhaps under a changed plan.
  Run(Plan plan, const nn::TensorFile& checkpoint, Yardstick yardstick, RunFolder& folder);

  static Plan plan_of(const nn::TensorFile& checkpoint);

  bool finished() const;

  /// Trains until the run is finished, a signal arrives or a rank is lost, and saves.
  /// If it throws, the last checkpoint stands.
  void train(Crew& crew, const Listener& listener);

  /// The newest model against the built-in one, after `train` has finished.
  Strength against_builtin(Crew& crew) const;

  /// The run as it stands, with rates since the last checkpoint.
  Metrics metrics() const;

 private:
  double seconds() const { return seconds_before_ + stopwatch_.elapsed().count(); }
  nn::Model model() const;
  void checkpoint(Crew& crew, const Listener& listener, bool last);
  std::optional<Strength> measure(Crew& crew, const Listener& listener, bool last);
  void save(const std::optional<Metrics>& line);

  Plan plan_;
  RunFolder& folder_;
  Yardstick yardstick_;
  nn::Provenance provenance_;
  Trainer trainer_;
  double core_seconds_ = 0;
  double measuring_seconds_ = 0;
  double seconds_before_ = 0;  // Up to the checkpoint that this process began from.
  Stopwatch stopwatch_;
  Work recent_;  // Since the last checkpoint.
  Stopwatch recent_stopwatch_;
  std::optional<Strength> strength_;
};

}  // namespace tavli::train
