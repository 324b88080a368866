#pragma once

#include "nn/files/safetensors.hpp"

namespace tavli::nn {

/// What `tavli selfplay` writes: positions and their targets, for other programs to learn from.
inline constexpr TensorFile::Format kSelfPlayFormat{"tavli-selfplay", 1};

}  // namespace tavli::nn
