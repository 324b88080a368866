#include "tools/api/contest_json.hpp"

namespace tavli::api {
namespace {

using eval::Score;

Json tally_figures(const eval::Tally& score) {
  return {{"games", score.games()},
          {"points_per_game", score.points.mean()},
          {"stderr", score.points.estimate().error},
          {"plain_points_per_game", score.plain_points.mean()},
          {"plain_stderr", score.plain_points.estimate().error},
          {"wins", score.wins(0)},
          {"double_wins", score.count(Outcome::kWin2)},
          {"losses", score.wins(1)},
          {"double_losses", score.count(Outcome::kLose2)},
          {"ties", score.count(Outcome::kTie)}};
}

}  // namespace

Json pairing_figures(const eval::Terms& terms, const Score& score) {
  Json json = tally_figures(score);
  if (terms.sprt) {
    json["verdict"] = score.verdict_name();
    json["llr"] = terms.sprt->log_likelihood_ratio(score.tested(terms));
  }
  if (terms.match_length > 0) {
    json["matches"] = score.matches_won[0] + score.matches_won[1];
    json["matches_won"] = score.matches_won[0];
    json["match_share"] = 0.5 + score.match_lead.mean();
    json["match_share_stderr"] = score.match_lead.estimate().error;
  }
  return json;
}

Json json_of(ContestKind kind, const eval::ContestSetup& setup, const eval::Scoreboard& board,
             const std::optional<eval::Fault>& fault) {
  const std::vector<std::string> names = setup.names();
  const std::vector<eval::ListedPlayer>& entrants = setup.players;
  Json pairings;
  for (const Score& score : board.scores()) {
    const auto [first, second] = score.entrants;
    Json& json =
        pairings.emplace_back(Json{{"players", Json::array({names[first], names[second]})}});
    json.update(pairing_figures(board.terms(), score));
    json["identities"] = Json::array({entrants[first].identity, entrants[second].identity});
    json["seconds_per_play"] = {score.seconds_a_decision(0), score.seconds_a_decision(1)};
    json["overruns"] = score.overruns;
    json["faults"] = score.faults;
    for (const Game game : board.terms().games) {
      if (board.terms().games.size() > 1)
        json["by_game"][std::string(name_of(game))] = tally_figures(score.by_game[game]);
    }
  }
  Json json = pairings[0];
  if (kind == ContestKind::kTournament) {
    json = {{"players", Json::array()}, {"pairings", pairings}};
    for (const eval::Standing& standing :
         eval::standings(static_cast<int>(names.size()), board.scores())) {
      json["players"].push_back({{"name", names[standing.entrant]},
                                 {"rating", standing.rating.value},
                                 {"stderr", standing.rating.error},
                                 {"elo", standing.elo.value},
                                 {"elo_stderr", standing.elo.error},
                                 {"games", standing.games}});
    }
  }
  json["rules"] = option_names(board.terms().rules);
  json["seed"] = board.terms().seed;
  json["luck"] = setup.luck;
  json["finished"] = board.finished();
  if (fault) {
    json["fault"] = {{"player", fault->player},
                     {"cause", fault->cause},
                     {"position", fault->position},
                     {"dice", fault->dice}};
  }
  return json;
}

}  // namespace tavli::api
