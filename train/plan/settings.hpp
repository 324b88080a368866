#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "train/plan/plan.hpp"

namespace tavli::train {

/// One setting of a run. The command line, the checkpoint, `settings.toml` and the reports all go
/// by the table of these, so a new one needs only a field and a row.
struct Setting {
  std::string name;  ///< Of its option.
  std::string type;  ///< What `--help` calls its value.
  std::string help;  ///< Empty for those that other commands have too.
  /// Throws InputError.
  std::function<void(Plan&, const std::string&)> read;
  /// Empty if it is not set.
  std::function<std::string(const Plan&)> write;
  bool fixed = false;  ///< It cannot be chosen anew when a run is resumed.
};

std::span<const Setting> settings();

/// The plan as a file for `--config`. What follows from the budget is in comments, so that it is
/// chosen again for another.
std::string to_config(const Plan& plan);

/// The user's choices, as the options of a command line.
std::string to_options(const Plan& plan);

/// The plan of a resumed run: `choices` over the stored ones. A new limit replaces both old ones.
/// Throws InputError if a fixed setting would change.
Plan revised(const Plan& before, const Choices& choices, int threads);

/// A line for each setting that differs.
std::vector<std::string> describe_changes(const Plan& before, const Plan& now);

}  // namespace tavli::train
