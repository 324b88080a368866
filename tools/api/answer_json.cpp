#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "tools/api/json.hpp"

namespace tavli::api {

void add_rating(const Rating& rating, const std::optional<MatchStakes>& match, Json& json) {
  json["ply"] = rating.ply;
  json["equity"] = rounded(equity(rating.chances));
  if (rating.error) json["stderr"] = rounded(*rating.error);
  if (match) json["match_chance"] = rounded(match->match_chance(rating.chances));
  if (match && rating.error)
    json["match_chance_stderr"] = rounded(match->unit * rating.value_error);
  Json& chances = json["chances"];
  for (const Outcome outcome : kOutcomes) {
    chances[std::string(name_of(outcome))] = rounded(rating.chances[outcome]);
  }
}

void add_play(const Question& question, const Position& after, Json& json) {
  const Query& query = question.query;
  json["play"] = format_play(question.rules(), query.position, *query.dice, after);
  if (const std::optional<Outcome> ending = outcome_of(after)) {
    json["ends"] = name_of(flipped(*ending));
  } else {
    json["after"] = format_position(query.game, after);
  }
}

Json json_of(const Answer& answer) {
  const Query& query = answer.question.query;
  Json json = {{"position", format_position(query.game, query.position)}};
  if (query.dice) json["dice"] = format_dice(*query.dice);
  if (query.game == kBackgammon.game) {
    json["xgid"] = format_xgid(query.position, query.dice);
    json["position_id"] = format_gnubg_id(query.position);
  }
  json["rules"] = options_in_force(Rules::of(query.game, answer.question.rules().option_is_on()));
  if (const std::string note = answer.note(); !note.empty()) json["note"] = note;
  std::optional<MatchStakes> match;
  if (const std::optional<MatchScore>& score = answer.question.score) {
    match = match_stakes(*score);
    json["to"] = score->length;
    json["score"] = {score->ours, score->theirs};
    json["match_per_point"] = match->unit;
  }
  if (answer.rating) {
    json["model"] = answer.model;
    if (answer.trials > 0) json["trials"] = answer.trials;
    add_rating(*answer.rating, match, json);
  }
  for (const PlayAnswer& play : answer.plays) {
    Json entry;
    add_play(answer.question, play.after, entry);
    if (play.asked) entry["asked"] = true;
    if (play.rating) add_rating(*play.rating, match, entry);
    json["plays"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace tavli::api
