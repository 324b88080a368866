#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/dice.hpp"
#include "engine/rules/position.hpp"

// The position codes of backgammon programs. They cannot hold a pin, so they are for Portes only.

namespace tavli {

/// What an ID says.
struct DecodedId {
  Position position;
  std::optional<Dice> dice;
  bool has_cube = false;   ///< The cube is turned, owned or on offer.
  bool has_score = false;  ///< There is a score or a match length.
};

/// Reads an XGID, with or without `XGID=`. Throws InputError.
DecodedId parse_xgid(std::string_view text);

/// Reads the board alone, as X sees it. Throws InputError.
Position parse_xgid_board(std::string_view board);

/// Reads a GNU Backgammon Position ID, with or without `:MatchID`. Throws InputError.
DecodedId parse_gnubg_id(std::string_view text);

/// With `XGID=`, and with X on roll.
std::string format_xgid(const Position& position, std::optional<Dice> dice);

/// The 14 characters of the Position ID.
std::string format_gnubg_id(const Position& position);

}  // namespace tavli
