#pragma once

#include <span>
#include <string>

#include "engine/rules/plays.hpp"

namespace tavli {

/// Moves as players write them: `24/18* 13/11(2) bar/22 6/off`, or `pass` for none. One checker's
/// moves are joined (`24/13`), and a point on its way is shown where it hits or pins (`24/18*/13`).
std::string format_moves(std::span<const Move> moves);

/// The legal play that leads to `after`, written in that way.
std::string format_play(const Rules& rules, const Position& position, Dice dice,
                        const Position& after);

}  // namespace tavli
