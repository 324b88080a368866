#pragma once

#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "nn/files/model.hpp"

namespace tavli::nn {

inline constexpr std::size_t kMaxModelBytes = std::size_t{128} << 20;

/// The newest model in a training folder.
inline constexpr const char* kNewestModelFile = "model.safetensors";
/// In the folder of a run that has a model to beat: the newest that was shown to be no worse.
inline constexpr const char* kApprovedModelFile = "approved.safetensors";

/// The model that is embedded in the executable.
Model builtin_model(Game game);

/// The same, ready to play. It is loaded once, when first asked for.
SharedEvaluator builtin_evaluator(Game game);

/// Reads a model file, or a training folder's approved model, or else its newest.
/// Throws InputError.
Model load_model(const Path& path);

/// The evaluator of a file or folder, or those of every game for `builtin`. Throws InputError.
std::vector<SharedEvaluator> open_evaluators(const std::string& source);

/// `builtin`, a file or a folder. Throws InputError, also if the model is for another game.
Model load_model(const std::string& source, Game game);

}  // namespace tavli::nn
