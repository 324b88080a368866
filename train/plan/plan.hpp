#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "train/plan/recipe.hpp"

namespace tavli::train {

/// The settings that a user gave, as text, by the names of their options.
using Choices = std::map<std::string, std::string>;

/// All that a plan follows from, and all of it that a checkpoint holds.
struct Request {
  Choices choices;
  int threads = 1;  ///< When the time limit was set.
  std::optional<Origin> origin{};
  /// Those of the choices that an earlier release made, for the budget that the run had then.
  std::set<std::string> until_extended{};
};

/// All the settings of a run: the user's choices, and for the rest what suits its budget.
struct Plan {
  /// Throws InputError if a choice cannot be read.
  explicit Plan(Request asked);

  Request request;
  Recipe recipe;     ///< At its full size.
  std::string from;  ///< The model to go on from; empty for random weights.
  // A limit of 0 is none; with both, the first that is reached ends the run.
  std::uint64_t games = 0;
  double seconds = 0;
  double checkpoint_seconds = 0;
  std::string against = "builtin";  ///< The player that strength is measured against.

  Game game() const { return recipe.play.rules.game; }
  std::uint64_t seed() const { return recipe.play.seed; }

  /// Whether the origin is too large to grow into the shape, and so teaches a new network.
  bool has_teacher() const;

  /// The recipe of the round that begins with this game, with that round's targets.
  Recipe recipe_at(std::uint64_t games_played) const;

  /// From 0 at the start to 1 at the end.
  double progress(std::uint64_t games_played, double seconds_spent) const;

 private:
  double core_hours() const;
  void settle(std::uint64_t games_played);
};

std::string to_json_text(const Request& request);

/// Reads that, or the plan in a checkpoint of version 1 or 2. `model` is the checkpoint's.
Request request_from_json_text(const std::string& text, const Origin& model);

}  // namespace tavli::train
