#pragma once

#include <span>

#include "nn/files/safetensors.hpp"
#include "train/play/sample.hpp"

namespace tavli::train {

/// The samples of some games as arrays with a row for each, for other programs to learn from.
nn::TensorFile sample_file(Game game, std::span<const Samples> games, bool with_inputs);

}  // namespace tavli::train
