#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "eval/html/chart.hpp"
#include "nn/files/model.hpp"
#include "train/plan/plan.hpp"
#include "train/run/metrics.hpp"

namespace tavli::train {

/// What a run's folder tells of it. Reading one takes no lock, so the run may still be going.
struct RunSummary {
  std::string name;
  nn::Model newest;
  std::vector<Metrics> history;
  Choices settings;       ///< All that are in force.
  std::string verdict{};  ///< Empty until the run has ended.
};

/// Throws InputError.
RunSummary read_run(const std::string& folder);

/// Every model file in a run's folder, the snapshots last.
std::vector<Path> models_in(const Path& folder);

/// The names of the settings in which any two runs differ.
std::vector<std::string> differing_settings(std::span<const RunSummary> runs);

/// The runs' strength against each opponent that they had, and then their loss: over core-hours,
/// or over games if a run has not recorded those.
std::vector<eval::Chart> curves_of(std::span<const RunSummary> runs);

}  // namespace tavli::train
