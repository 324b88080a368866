#include "tools/api/json.hpp"

namespace tavli::api {

Json json_of(const eval::MatchAnalysis& match) {
  Json json = {{"file", match.file},        {"games", match.games.size()},
               {"turns", match.turns()},    {"ply", match.ply},
               {"models", match.models},    {"cube_actions", match.cube_actions},
               {"note", match.scope()},     {"players", Json::array()},
               {"mistakes", Json::array()}, {"problems", Json::array()}};
  for (const eval::PlayerSummary& player : match.players()) {
    json["players"].push_back({{"name", player.name},
                               {"decisions", player.decisions},
                               {"errors", player.errors},
                               {"blunders", player.blunders},
                               {"equity_lost", rounded(player.equity_lost)},
                               {"loss_per_decision", rounded(player.loss_a_decision())},
                               {"performance_rating", rounded(player.performance_rating())},
                               {"luck", rounded(player.luck)}});
  }
  for (const eval::GameAnalysis& analysis : match.games) {
    const eval::ReadGame& game = analysis.game;
    if (const std::optional<MatchScore>& score = analysis.score) {
      json["scores"].push_back(
          {{"game", game.number}, {"to", score->length}, {"score", {score->ours, score->theirs}}});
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
  }
  return json;
}

}  // namespace tavli::api
