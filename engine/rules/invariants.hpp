#pragma once

#include "engine/rules/chances.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/position.hpp"

// What assertions hold the engine to. Users' positions are checked by `check_position`.

namespace tavli {

/// Each side has 15 checkers and bitboards that agree with them, in places that the game allows.
bool is_sound(Game game, const Position& position);

/// `after` is sound, and the mover has gone forward by no more than `pips`.
bool is_sound_play(Game game, const Position& before, const Position& after, int pips);

/// None is negative, and they add up to 1.
bool is_sound(const Chances& chances);

}  // namespace tavli
