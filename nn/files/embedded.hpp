#pragma once

#include <string_view>

#include "engine/rules/rules.hpp"

namespace tavli::nn {

/// The bytes of `models/GAME.safetensors`, as they were at build time.
std::string_view embedded_model(Game game);

}  // namespace tavli::nn
