#include "eval/contest/scoreboard.hpp"

#include <utility>

#include "eval/records/match_state.hpp"

namespace tavli::eval {

Scoreboard::Scoreboard(Terms terms, int entrants, bool luck)
    : terms_(std::move(terms)), schedule_(terms_, entrants) {
  for (const std::array<int, 2>& pairing : schedule_.pairings())
    scores_.emplace_back(pairing, luck);
}

void Scoreboard::record(PairId id, const PairResult& result) {
  if (!schedule_.contains(id)) return;
  Score& score = scores_[id.pairing];
  const auto due = [&] { return schedule_.nth(id.pairing, score.points.pairs()); };
  if (id >= due()) early_.emplace(id, result);
  while (!finished(id.pairing)) {
    const auto next = early_.extract(due());
    if (next.empty()) break;
    score.add(next.mapped(), games_of(next.key(), next.mapped()));
    // A shard has only some of the pairs, so the test waits for the merge.
    if (terms_.sprt && terms_.shard.count == 1)
      score.verdict = terms_.sprt->verdict(score.tested(terms_));
  }
}

bool Scoreboard::finished(int pairing) const {
  return scores_[pairing].verdict || scores_[pairing].points.pairs() >= schedule_.pairs(pairing);
}

bool Scoreboard::finished() const {
  for (int pairing = 0; pairing < std::ssize(scores_); ++pairing) {
    if (!finished(pairing)) return false;
  }
  return true;
}

std::vector<Game> Scoreboard::games_of(PairId id, const PairResult& result) const {
  std::vector<Game> games(result.games.size(), first_game(terms_, id.index).rules.game);
  MatchState state;
  for (std::size_t i = 0; terms_.match_length > 0 && i < games.size(); ++i) {
    games[i] = state.next_rules(terms_.rules, terms_.games).game;
    state.add(result.games[i].outcome);
    if (state.winner(terms_.match_length)) state = {};
  }
  return games;
}

}  // namespace tavli::eval
