#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/dice.hpp"
#include "engine/rules/games.hpp"

namespace tavli::eval {

/// One of the two players of a game or match: 0 or 1.
using Seat = int;

struct TurnRecord {
  Seat seat = 0;
  Position before;  ///< With `seat` on roll.
  Dice dice;
  Position after;
};

/// A user's words in a record, which are kept when it is written again.
struct Comment {
  std::size_t turns = 0;  ///< How many of its game's come before it.
  std::string text;
  bool ends_a_row = false;
};

struct GameRecord {
  Rules rules;
  std::vector<TurnRecord> turns;
  std::optional<Position> start{};    ///< For its starter, if it is not the usual one.
  std::optional<Outcome> given_up{};  ///< For seat 0, after a resignation or a forfeit.
  std::vector<Comment> comments{};

  /// The position after the last turn, for the side that is then on roll.
  Position position() const {
    return turns.empty() ? start.value_or(starting_position(rules.game)) : turns.back().after;
  }

  /// How it ended for seat 0, if it has.
  std::optional<Outcome> outcome() const {
    if (given_up || turns.empty()) return given_up;
    const std::optional<Outcome> for_next = outcome_of(turns.back().after);
    return for_next && turns.back().seat == 0 ? flipped(*for_next) : for_next;
  }
};

struct MatchRecord {
  std::array<std::string, 2> names;
  int length = 0;  ///< The points that it is played to; 0 for a session of single games.
  std::vector<GameRecord> games;
  std::vector<Game> order{};           ///< The games that it takes in turn, if that is known.
  std::vector<std::string> heading{};  ///< Comments before the first game.
};

}  // namespace tavli::eval
