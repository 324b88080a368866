#include "tools/web/board_json.hpp"

#include <algorithm>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"

namespace tavli::web {
namespace {

/// Off and the bar are the same for both sides.
Point seen_across(Game game, Point point) {
  return kBoard.contains(point) ? across(game, point) : point;
}

Json side_json(Game game, const Side& side, bool ours) {
  Json json = {
      {"checkers", std::vector(kBar + 1, 0)}, {"pinned", Json::array()}, {"pips", side.pips()}};
  for (Point point = kOff; point <= kBar; ++point) {
    const Point seen = ours ? point : seen_across(game, point);
    json["checkers"][seen] = side.count(point);
    if (side.pinned().contains(point)) json["pinned"].push_back(seen);
  }
  return json;
}

Json moves_json(std::span<const Move> moves) {
  Json json = Json::array();
  for (const Move& move : moves) json.push_back(fmt::format("{}/{}", move.from, move.to));
  return json;
}

std::vector<Move> read_moves(api::Arguments& arguments, const api::Question& question) {
  const Query& query = question.query;
  std::vector<Move> moves;
  for (const std::string& text : arguments.texts("moves")) {
    const std::vector<std::string_view> ends = split(text, '/');
    moves.push_back({read_number("a move's start", ends.front(), 1, kBar),
                     read_number("a move's end", ends.back(), kOff, kBar)});
  }
  const std::optional<std::string> play = arguments.text("play");
  if (!query.dice && (play || !moves.empty())) throw InputError("a play needs dice");
  if (!play) return moves;
  return moves_of(question.rules(), query.position, *query.dice,
                  parse_play(question.rules(), query.position, *query.dice, *play));
}

}  // namespace

Json board_json(Game game, const Position& position) {
  return {{"game", name_of(game)},
          {"us", side_json(game, position.us, true)},
          {"them", side_json(game, position.them, false)}};
}

Json turn_json(const Rules& rules, const eval::TurnRecord& turn, bool ours) {
  const auto board = [&](const Position& position) {
    return board_json(rules.game, ours ? position : position.flipped());
  };
  const auto seen = [&](Point point) { return ours ? point : seen_across(rules.game, point); };
  const std::vector<Move> moves = moves_of(rules, turn.before, turn.dice, turn.after);
  Json json = {{"ours", ours},
               {"dice", format_dice(turn.dice)},
               {"play", format_moves(moves)},
               {"board", board(turn.before)},
               {"moves", Json::array()}};
  const std::optional<PlaySoFar> played = play_so_far(rules, turn.before, turn.dice, moves);
  for (std::size_t i = 0; played && i < moves.size(); ++i) {
    json["moves"].push_back({{"from", seen(moves[i].from)},
                             {"to", seen(moves[i].to)},
                             {"board", board(played->positions[i])}});
  }
  return json;
}

Json answer_board(api::Arguments& arguments) {
  const api::Question question = api::read_position(arguments);
  const Query& query = question.query;
  const std::vector<Move> moves = read_moves(arguments, question);
  arguments.finish();
  Json json = {{"position", format_position(query.game, query.position)},
               {"flipped", format_position(query.game, query.position.flipped())},
               {"board", board_json(query.game, query.position)}};
  if (!query.dice) return json;
  const std::optional<PlaySoFar> so_far =
      play_so_far(question.rules(), query.position, *query.dice, moves);
  if (!so_far) throw InputError("those moves begin no legal play");
  const Position now = moves.empty() ? query.position : so_far->positions.back();
  json.update({{"dice", format_dice(*query.dice)},
               {"board", board_json(query.game, now)},
               {"moves", moves_json(moves)},
               {"dice_left", so_far->dice_left},
               {"routes", Json::array()}});
  for (const Route& route : so_far->routes) {
    json["routes"].push_back(
        {{"from", route.front().from}, {"to", route.back().to}, {"moves", moves_json(route)}});
  }
  if (so_far->routes.empty()) api::add_play(question, now.flipped(), json);
  return json;
}

Json timeline_json(const eval::MatchAnalysis& match) {
  Json games = Json::array();
  for (const auto& [game, analysed, score, wanted] : match.games) {
    const Rules& rules = game.record.rules;
    Json& turns = games.emplace_back(Json::array());
    for (std::size_t i = 0; i < analysed.size(); ++i) {
      const auto& [seat, before, dice, after] = game.record.turns[i];
      const Review& review = analysed[i].review;
      Json& json = turns.emplace_back(Json{
          {"seat", seat},
          {"board", board_json(rules.game, before)},
          {"request",
           request_json(
               {{rules.game, before, dice}, rules, score && seat == 1 ? score->flipped() : score})},
          {"played", format_play(rules, before, dice, after)},
          {"equity", api::rounded(equity(review.played.chances) * (seat == 0 ? 1 : -1))},
          {"loss", api::rounded(review.loss)},
          {"luck", api::rounded(analysed[i].luck)}});
      if (analysed[i].is_error()) json["mark"] = analysed[i].is_blunder() ? "blunder" : "error";
    }
  }
  return games;
}

Json request_json(const api::Question& question) {
  const Query& query = question.query;
  Json json = {{"position", format_position(query.game, query.position)}};
  if (query.dice) json["dice"] = format_dice(*query.dice);
  if (question.rules().option_is_on()) {
    json[api::option_key(query.game)] = true;
  }
  if (std::optional<MatchScore> score = question.score) {
    std::ranges::rotate(score->games, score->games.begin() + score->game);
    json.update({{"to", score->length},
                 {"score", fmt::format("{}-{}", score->ours, score->theirs)},
                 {"game", format_games(score->games)}});
  }
  return json;
}

}  // namespace tavli::web
