#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "train/recipe.hpp"

namespace tavli::train {

/// All the settings of a run. A limit of 0 is none; with both, the first that is reached ends it.
struct Plan {
  Recipe recipe;
  std::string from;  ///< The model to go on from; empty for random weights.
  std::uint64_t games = 0;
  double seconds = 0;
  double checkpoint_seconds = 300;
  std::string against = "builtin";  ///< The player that strength is measured against.

  /// From 0 at the start to 1 at the end.
  double progress(std::uint64_t games_played, double seconds_spent) const;
};

/// A setting by the name of its option.
struct Setting {
  std::string name;
  std::string value;
  bool fixed = false;  ///< It cannot change when a run is resumed.
};

std::vector<Setting> settings_of(const Plan& plan);

/// The plan as a file for `--config`.
std::string to_config(const Plan& plan);

/// The plan as the options of a command line.
std::string to_options(const Plan& plan);

/// A line for each setting that differs. Throws InputError if a fixed one does.
std::vector<std::string> describe_changes(const Plan& before, const Plan& now);

std::string to_json_text(const Plan& plan);
Plan plan_from_json_text(const std::string& text);

}  // namespace tavli::train
