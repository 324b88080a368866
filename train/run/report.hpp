#pragma once

#include <span>
#include <string>

#include "train/run/metrics.hpp"
#include "train/run/plan.hpp"

namespace tavli::train {

/// `report.html`: the learning curves, the measurements and the settings.
std::string training_report(const Plan& plan, std::span<const Metrics> history);

}  // namespace tavli::train
