#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "nn/files/model.hpp"
#include "train/run/metrics.hpp"
#include "train/run/plan.hpp"

namespace tavli::train {

inline constexpr nn::TensorFile::Format kCheckpointFormat{"tavli-checkpoint", 2};

/// Tells the user something that they should know.
using Notify = std::function<void(const std::string&)>;

/// The best model's strength, and the identity of the opponent that it was measured against.
struct BestRecord {
  std::string opponent;
  double points = 0;
};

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

  /// Brings the newest model, the snapshots, the metrics, the settings and the report in line with
  /// a checkpoint. Files that are already right are not touched.
  void publish(const Plan& plan, const nn::Model& model, const std::optional<Metrics>& metrics);

  const std::vector<Metrics>& history() const { return history_; }

  nn::Model best_model() const;
  /// Nothing if the best model has not been measured.
  std::optional<BestRecord> best_record() const;
  void save_best(const nn::Model& model, const BestRecord& record) const;

 private:
  void keep_snapshot(std::uint64_t games, const std::string& model) const;

  Path path_;
  std::optional<FolderLock> lock_;
  std::vector<Metrics> history_;
};

}  // namespace tavli::train
