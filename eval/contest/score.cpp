#include "eval/contest/score.hpp"

#include <algorithm>
#include <numeric>

#include "eval/statistics/ratings.hpp"

namespace tavli::eval {

namespace {

constexpr double usual_spread(bool luck) {
  return luck ? PerGame::kAdjustedSpread : PerGame::kPlainSpread;
}

}  // namespace

// A share runs over half the range that points do, or less.
Tally::Tally(bool luck) : points(usual_spread(luck)), win_share(usual_spread(luck) / 2) {}

void Tally::add_pair(std::span<const GameResult> results) {
  double plain = 0;
  double luck = 0;
  double wins = 0;
  for (const GameResult& game : results) {
    const int won = points_of(game.outcome);
    plain += won;
    luck += game.luck;
    wins += (won > 0 ? 1 : won == 0 ? 0.5 : 0) - game.win_luck;
    ++outcomes[index_of(game.outcome)];
  }
  const int size = static_cast<int>(results.size());
  points.add_pair(plain - luck, size);
  plain_points.add_pair(plain, size);
  win_share.add_pair(wins, size);
}

std::int64_t Tally::games() const {
  return std::accumulate(outcomes.begin(), outcomes.end(), std::int64_t{0});
}

Score::Score(std::array<int, 2> pairing, bool luck)
    : Tally(luck), entrants(pairing), match_lead(usual_spread(luck) / 2) {
  by_game.values.fill(Tally(luck));
}

void Score::add(const PairResult& pair, std::span<const Game> kinds) {
  add_pair(pair.games);
  ByGame<std::vector<GameResult>> results;
  double match_luck = 0;
  for (std::size_t i = 0; i < pair.games.size(); ++i) {
    results[kinds[i]].push_back(pair.games[i]);
    match_luck += pair.games[i].match_luck;
  }
  for (const Game game : kGames) {
    if (!results[game].empty()) by_game[game].add_pair(results[game]);
  }
  if (const auto [won, lost] = pair.matches_won; won + lost > 0) {
    match_lead.add_pair((won - lost) / 2.0 - match_luck, won + lost);
  }
  for (const Seat seat : {0, 1}) {
    matches_won[seat] += pair.matches_won[seat];
    decisions[seat] += pair.decisions[seat];
    seconds[seat] += pair.seconds[seat];
    overruns[seat] += pair.overruns[seat];
    faults[seat] += pair.faults[seat];
  }
}

double Score::seconds_a_decision(Seat seat) const {
  return decisions[seat] > 0 ? seconds[seat] / decisions[seat] : 0;
}

std::vector<Standing> standings(int entrants, std::span<const Score> scores) {
  std::vector<Standing> table(entrants);
  std::vector<Lead> in_points;
  std::vector<Lead> in_elo;
  for (const Score& score : scores) {
    const auto [first, second] = score.entrants;
    const std::int64_t games = score.games();
    in_points.push_back({first, second, games, score.points.estimate()});
    in_elo.push_back({first, second, games, elo_lead(score.win_share.estimate(), games)});
    table[first].games += games;
    table[second].games += games;
  }
  const std::vector<Estimate> ratings = fit_ratings(entrants, in_points);
  const std::vector<Estimate> elos = fit_ratings(entrants, in_elo);
  for (int i = 0; i < entrants; ++i) table[i] = {i, table[i].games, ratings[i], elos[i]};
  std::ranges::stable_sort(table, std::greater(), [](const Standing& s) { return s.rating.value; });
  return table;
}

}  // namespace tavli::eval
