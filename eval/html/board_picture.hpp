#pragma once

#include <optional>
#include <string>

#include "engine/rules/dice.hpp"
#include "engine/rules/games.hpp"

namespace tavli::eval {

/// The board as SVG, with the side on roll in white and its home at the bottom right. A pinned
/// checker lies half under its pinner, ringed in red. `after` is a play of `dice`, drawn as arrows.
std::string board_picture(const Rules& rules, const Position& position, std::optional<Dice> dice,
                          std::optional<Position> after);

}  // namespace tavli::eval
