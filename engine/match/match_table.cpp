#include "engine/match/match_table.hpp"

#include <utility>

namespace tavli {

MatchTable::MatchTable(std::vector<Game> games, int ours, int theirs)
    : games_(std::move(games)), most_theirs_(theirs), chances_(ours * theirs * games_.size()) {
  for (int us = 1; us <= ours; ++us) {
    for (int them = 1; them <= theirs; ++them) {
      for (std::size_t game = 0; game < games_.size(); ++game) {
        const Chances& starter = description_of(games_[game]).starter;
        double decided = 0;
        double we_start = 0;
        double they_start = 0;
        for (const Outcome outcome : kOutcomes) {
          if (outcome == Outcome::kTie) continue;
          const double after = chance_after(us, them, game, outcome);
          decided += starter[outcome];
          we_start += starter[outcome] * after;
          they_start += starter[flipped(outcome)] * after;
        }
        // A tie leads back to the throw, so that is the mean over the games that are decided.
        const double thrown = (we_start + they_start) / 2 / decided;
        const double tied = (1 - decided) * thrown;
        chances_[index(us, them, game)] = {we_start + tied, they_start + tied, thrown};
      }
    }
  }
}

std::size_t MatchTable::index(int ours, int theirs, std::size_t game) const {
  return ((ours - 1) * most_theirs_ + theirs - 1) * games_.size() + game % games_.size();
}

double MatchTable::chance(int ours, int theirs, std::size_t game, Starter starter) const {
  if (ours <= 0 || theirs <= 0) return ours <= 0 ? 1 : 0;
  return chances_[index(ours, theirs, game)][static_cast<int>(starter)];
}

double MatchTable::chance_after(int ours, int theirs, std::size_t game, Outcome outcome) const {
  const int points = points_of(outcome);
  if (points > 0) return chance(ours - points, theirs, game + 1, Starter::kUs);
  if (points < 0) return chance(ours, theirs + points, game + 1, Starter::kThem);
  return chance(ours, theirs, game, Starter::kThrow);
}

}  // namespace tavli
