#pragma once

#include <string>
#include <string_view>

#include "engine/rules/games.hpp"

namespace tavli::tools {

/// The board in text. `position.us` is X and its numbers are shown; its home is at the bottom
/// right. A pinned checker is in brackets at the foot of its point.
std::string draw_board(Game game, const Position& position, std::string_view our_name = "on roll",
                       std::string_view their_name = "");

}  // namespace tavli::tools
