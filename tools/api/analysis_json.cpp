#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "eval/analysis/position_kind.hpp"
#include "tools/api/json.hpp"

namespace tavli::api {
namespace {

Json with_figures(Json json, const eval::Figures& figures) {
  json.update({{"decisions", figures.decisions},
               {"errors", figures.errors},
               {"blunders", figures.blunders},
               {"equity_lost", rounded(figures.equity_lost)},
               {"loss_per_decision", rounded(figures.loss_a_decision())},
               {"performance_rating", rounded(figures.performance_rating())},
               {"luck", rounded(figures.luck)}});
  return json;
}

void add_decisions(const eval::GameAnalysis& analysis, Json& decisions) {
  const eval::ReadGame& game = analysis.game;
  const Rules& rules = game.record.rules;
  std::array<std::optional<MatchStakes>, 2> stakes;
  if (analysis.score)
    stakes = {match_stakes(*analysis.score), match_stakes(analysis.score->flipped())};
  for (std::size_t i = 0; i < analysis.turns.size(); ++i) {
    const auto& [review, rated, luck] = analysis.turns[i];
    const auto& [seat, before, dice, after] = game.record.turns[i];
    if (!rated) continue;
    Json& json = decisions.emplace_back(Json{{"game", game.number},
                                             {"turn", i + 1},
                                             {"player", game.names[seat]},
                                             {"position", format_position(rules.game, before)},
                                             {"kind", eval::position_kind(rules.game, before)},
                                             {"dice", format_dice(dice)},
                                             {"played", format_play(rules, before, dice, after)},
                                             {"loss", rounded(review.loss)},
                                             {"luck", rounded(luck)}});
    for (const RatedPlay& play : review.plays) {
      Json& entry = json["plays"].emplace_back();
      add_play({{rules.game, before, dice}, rules}, play.after, entry);
      add_rating({play.chances, play.ply}, stakes[seat], entry);
    }
  }
}

Json json_of_game(const eval::GameAnalysis& analysis) {
  const Rules& rules = analysis.game.record.rules;
  Json json = {{"game", analysis.game.number},
               {"variation", analysis.game.backgammon ? "backgammon" : name_of(rules.game)},
               {"rules", options_in_force(rules)},
               {"names", analysis.game.names},
               {"turns", analysis.turns.size()}};
  if (const std::optional<MatchScore>& score = analysis.score) {
    json["to"] = score->length;
    json["score"] = {score->ours, score->theirs};
  }
  json["players"] = Json::array();
  const eval::Totals totals(analysis);
  for (const eval::PlayerTotals& player : totals.players()) {
    json["players"].push_back(with_figures({{"name", player.name}}, player));
  }
  return json;
}

}  // namespace

Json json_of(const eval::Totals& totals) {
  Json players = Json::array();
  for (const eval::PlayerTotals& player : totals.players()) {
    Json& json = players.emplace_back(with_figures({{"name", player.name}}, player));
    json["by_game"] = Json::object();
    json["by_kind"] = Json::array();
    for (const auto& [game, figures] : player.by_game) {
      json["by_game"][std::string(name_of(game))] = with_figures(Json::object(), figures);
    }
    for (const auto& [kind, figures] : player.costliest_kinds()) {
      json["by_kind"].push_back(with_figures({{"kind", kind}}, figures));
    }
  }
  return players;
}

Json json_of(const eval::MatchAnalysis& match) {
  Json json = {{"file", match.file},
               {"games", match.games.size()},
               {"turns", match.turns()},
               {"ply", match.ply},
               {"models", match.models},
               {"rules", Json::array()},
               {"cube_actions", match.cube_actions},
               {"note", match.scope()},
               {"players", json_of(eval::Totals(match))},
               {"each_game", Json::array()},
               {"mistakes", Json::array()},
               {"problems", Json::array()},
               {"decisions", Json::array()}};
  for (const eval::GameAnalysis& analysis : match.games) {
    const eval::ReadGame& game = analysis.game;
    json["each_game"].push_back(json_of_game(analysis));
    for (const Json& rule : json["each_game"].back()["rules"]) {
      if (std::count(json["rules"].begin(), json["rules"].end(), rule) == 0)
        json["rules"].push_back(rule);
    }
    for (const eval::Mistake& m : analysis.mistakes()) {
      json["mistakes"].push_back({{"game", game.number},
                                  {"turn", m.turn},
                                  {"line", m.line},
                                  {"player", m.player},
                                  {"kind", m.kind},
                                  {"loss", rounded(m.loss)},
                                  {"position", m.position},
                                  {"dice", m.dice},
                                  {"played", m.played},
                                  {"best", m.best}});
    }
    for (const auto& [line, message] : game.problems()) {
      json["problems"].push_back({{"game", game.number}, {"line", line}, {"message", message}});
    }
    add_decisions(analysis, json["decisions"]);
  }
  return json;
}

}  // namespace tavli::api
