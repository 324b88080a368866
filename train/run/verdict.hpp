#pragma once

#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "train/plan/plan.hpp"
#include "train/play/strength.hpp"

namespace tavli::train {

/// Whether a match shows that a model is no worse than its opponent, to within what a user's own
/// match of some thousands of games could see.
bool is_no_worse(const Strength& strength);

/// How the last model of a run did against one that it has to beat.
struct Comparison {
  std::string title;   ///< Such as "the built-in model".
  std::string player;  ///< The same, as `tavli match` takes it.
  Strength plain;      ///< Both at 0 ply.
  Strength searched;   ///< Both at 1 ply.

  bool is_stronger() const { return plain.is_ahead() && !searched.is_behind(); }
  bool is_weaker() const { return plain.is_behind() || searched.is_behind(); }
  bool is_harmless() const { return is_no_worse(plain) && !searched.is_behind(); }
};

/// The result of a run in plain words, and the next command to type. `approved` is whether the
/// folder stands for its last model.
std::string describe_verdict(const Plan& plan, const Path& folder,
                             const std::vector<Comparison>& comparisons, bool approved);

}  // namespace tavli::train
