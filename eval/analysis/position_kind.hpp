#pragma once

#include <string_view>

#include "engine/rules/games.hpp"

namespace tavli::eval {

/// What a player would call the position, for the side on roll: `opening`, `race` and so on.
std::string_view position_kind(Game game, const Position& position);

}  // namespace tavli::eval
