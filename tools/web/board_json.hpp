#pragma once

#include <span>

#include "engine/rules/routes.hpp"
#include "tools/api/arguments.hpp"

// What the page needs to draw, so that it needs no rules of its own.

namespace tavli::web {

using api::Json;

/// From the view of `position.us`, and all in its numbers.
Json board_json(Game game, const Position& position);

/// A turn, to be shown move by move. If it is not `ours`, it is seen from the other side.
Json turn_json(const Rules& rules, const eval::TurnRecord& turn, bool ours);

/// `/api/board`: a position, and with dice how its play can go on after `moves`.
Json answer_board(api::Arguments& arguments);

/// Each game of an analysis, turn by turn and from the view of seat 0.
Json timeline_json(const eval::MatchAnalysis& match);

/// The options that a request about this question has: its rules, and its match.
Json request_json(const api::Question& question);

}  // namespace tavli::web
