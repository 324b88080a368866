#pragma once

#include <functional>
#include <future>
#include <optional>

#include "train/loop/examiner.hpp"
#include "train/loop/trainer.hpp"
#include "train/run/run_folder.hpp"

namespace tavli::train {

/// How a run tells the user how it goes.
struct Listener {
  Notify notify;
  /// Once the plan is safe on disk.
  std::function<void()> on_start;
  /// After each round. The strength is the last that was measured.
  std::function<void(const Metrics&)> on_round;
  /// Once a checkpoint is written, with its line of metrics.
  std::function<void(const Metrics&)> on_checkpoint;
};

/// A training run from start to end: its rounds, its checkpoints and its measurements.
class Run {
 public:
  /// A new run. It saves a first checkpoint at once.
  Run(const Plan& plan, const std::optional<nn::Model>& origin, Opponent opponent,
      RunFolder& folder, Workers& workers);

  /// A run that goes on from a checkpoint. If the plan has changed, it saves that at once.
  Run(const Plan& plan, const nn::TensorFile& checkpoint, Opponent opponent, RunFolder& folder,
      Workers& workers);

  bool finished() const { return finished_; }

  /// Trains until the run is finished, a signal arrives or a rank is lost, and saves.
  /// If it throws, the last checkpoint stands.
  void train(const Listener& listener);

  /// The verdict on a finished run, which is played out unless the folder has it already.
  /// Nothing if that was stopped.
  std::optional<std::string> verdict();

 private:
  double seconds() const { return seconds_before_ + stopwatch_.elapsed().count(); }
  double progress() const { return state_.plan.progress(trainer_.games(), seconds()); }
  void count(const Work& work);
  Metrics metrics() const;
  void update_model();
  void checkpoint(const Listener& listener);
  void measure(const Listener& listener);
  void start_saving(bool with_replay = true);
  void wait_until_saved();
  void finish_saving(const Listener& listener);

  RunFolder& folder_;
  Workers& workers_;
  Examiner examiner_;
  Trainer trainer_;
  RunState state_;  // As of the last checkpoint.
  bool finished_ = false;
  double inherited_core_seconds_ = 0;
  Cost cost_;
  double measuring_seconds_ = 0;
  double seconds_before_ = 0;  // Up to the checkpoint that this process began from.
  Stopwatch stopwatch_;
  Work recent_;  // Since the last checkpoint.
  Stopwatch recent_stopwatch_;
  std::optional<Strength> strength_;
  std::future<void> saving_;  // It has the folder to itself until it is done.
};

}  // namespace tavli::train
