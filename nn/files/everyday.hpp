#pragma once

#include <string>

#include "engine/support/files.hpp"
#include "nn/files/model.hpp"

// The model that a user plays with where they name none. It is the built-in one until they choose
// another, of which a copy is kept in their data folder.

namespace tavli::nn {

/// `builtin`, or the path of that copy.
std::string everyday_source(Game game);

/// Throws InputError if the copy is damaged.
Model everyday_model(Game game);

/// The same, ready to play. It is loaded once, when first asked for.
SharedEvaluator everyday_evaluator(Game game);

/// The one that it replaces is kept beside it. Throws InputError if the user has no home.
void use_every_day(const Model& model);
void use_builtin_every_day(Game game);

}  // namespace tavli::nn
