#pragma once

#include <optional>
#include <span>
#include <string>

#include "train/plan/plan.hpp"
#include "train/run/metrics.hpp"

namespace tavli::train {

/// `report.html`: the verdict, the learning curves, the measurements and the settings.
std::string training_report(const Plan& plan, std::span<const Metrics> history,
                            const std::optional<std::string>& verdict);

}  // namespace tavli::train
