#pragma once

#include <string>
#include <string_view>

#include "engine/notation/game_text.hpp"

namespace tavli {

/// A position and the game that it belongs to.
struct GamePosition {
  Game game{};
  Position position;

  friend bool operator==(const GamePosition&, const GamePosition&) = default;
};

/// In whose numbers the side that is not on roll is given.
enum class Numbering { kOwn, kMine };

/// Reads `own` or `mine`. Throws InputError.
Numbering parse_numbering(std::string_view name);

/// Whether a position has blanks between its items, in place of commas.
bool has_blanks_for_commas(std::string_view text);

/// Reads `GAME` or `GAME:SIDE/SIDE`. Throws InputError unless `check_position` passes it too.
GamePosition parse_position_text(std::string_view text, Numbering numbering = Numbering::kOwn);

/// The same for text as `format_position` writes it, and many times as fast. Nothing for any other.
std::optional<GamePosition> parse_plain_position(std::string_view text);

/// Throws InputError unless the checkers are consistent and the game can go on.
void check_position(Game game, const Position& position);

std::string format_position(Game game, const Position& position);

/// `bar`, `off` or the number.
std::string format_point(Point point);

}  // namespace tavli
