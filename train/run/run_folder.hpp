#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "nn/files/model.hpp"
#include "train/plan/plan.hpp"
#include "train/run/metrics.hpp"

namespace tavli::train {

inline constexpr nn::TensorFile::Format kCheckpointFormat{"tavli-checkpoint", 3};

inline constexpr const char* kSnapshotFolder = "snapshots";
inline constexpr const char* kVerdictFile = "verdict.txt";
inline constexpr const char* kMetricsFile = "metrics.jsonl";
inline constexpr const char* kSettingsFile = "settings.toml";
/// The model that a run must not fall behind.
inline constexpr const char* kStartFile = "start.safetensors";

/// Tells the user something that they should know.
using Notify = std::function<void(const std::string&)>;

/// The best model's strength, and the identity of the opponent that it was measured against.
struct BestRecord {
  std::string opponent;
  double points = 0;
};

/// What of a checkpoint the other files of its folder show.
struct RunState {
  Plan plan;
  nn::Model newest;
  std::optional<nn::Model> start;
  std::optional<Metrics> metrics;  ///< Nothing before the first round.

  bool finished() const { return metrics && plan.progress(metrics->games, metrics->seconds) >= 1; }
};

RunState fetch_state(const nn::TensorFile& checkpoint);
void store_state(const RunState& state, nn::TensorFile& checkpoint);

/// The folder of a run, which is locked while this object lives. The checkpoint is the truth;
/// the other files follow it, and `publish` can always make them again.
class RunFolder {
 public:
  static constexpr std::size_t kMostSnapshots = 16;

  /// Throws InputError if a new run would overwrite anything, or there is none to resume.
  RunFolder(Path path, bool resume);

  const Path& path() const { return path_; }

  /// The newest checkpoint that is whole. Throws InputError if neither is.
  nn::TensorFile load_checkpoint(const Notify& notify) const;
  /// Keeps the one before, too.
  void save_checkpoint(const nn::TensorFile& checkpoint) const;

  /// Brings the models, the metrics, the settings and the report in line with a checkpoint.
  /// Files that are already right are not touched.
  void publish(const RunState& state);

  /// Makes this the model that the folder stands for.
  void approve(const nn::Model& model) const;

  /// Nothing if the file is missing or damaged.
  std::optional<nn::Model> best_model() const;
  /// Nothing if the best model has not been measured.
  std::optional<BestRecord> best_record() const;
  void save_best(const nn::Model& model, const BestRecord& record) const;

  /// Nothing until a finished run has been judged.
  std::optional<std::string> verdict() const;
  void save_verdict(const std::string& text) const;

 private:
  void publish_metrics(const RunState& state, const std::string& model);
  void keep_snapshot(std::uint64_t games, const std::string& model) const;
  void mend_best(const RunState& state) const;

  Path path_;
  std::optional<FolderLock> lock_;
  std::vector<Metrics> history_;
};

}  // namespace tavli::train
