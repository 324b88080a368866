#pragma once

#include <cmath>
#include <string>

#include <nlohmann/json.hpp>

#include "eval/analysis/totals.hpp"
#include "tools/api/answer.hpp"

// Answers as every front end gives them to programs.

namespace tavli::api {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// To the seven decimals that a float is good for.
inline double rounded(double value) {
  return std::round(value * 1e7) / 1e7 + 0.0;
}

Json json_of(const Answer& answer);
Json json_of(const eval::MatchAnalysis& match);
/// A list of the players.
Json json_of(const eval::Totals& totals);

/// Adds `play`, and `after` or `ends`.
void add_play(const Question& question, const Position& after, Json& json);
/// Adds `ply`, `equity`, `chances` and what goes with them.
void add_rating(const Rating& rating, const std::optional<MatchStakes>& match, Json& json);

}  // namespace tavli::api
