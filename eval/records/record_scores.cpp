// The match score of each game of a record that has been read.

#include <algorithm>

#include "engine/notation/game_text.hpp"
#include "engine/support/error.hpp"
#include "eval/records/reading.hpp"

namespace tavli::eval {
namespace {

/// The games that the match takes in turn. If the record neither says nor shows that, a match of
/// tavli is taken to be the Greek one.
std::vector<Game> order_of(const ReadMatch& match) {
  if (const auto tag = match.tags.find("games"); tag != match.tags.end()) {
    try {
      return parse_games(tag->second);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): another program's tag.
    }
  }
  std::vector<Game> seen;
  for (const ReadGame& game : match.games) {
    if (game.record.outcome() == Outcome::kTie) continue;
    if (std::ranges::count(seen, game.record.rules.game) > 0) return seen;
    seen.push_back(game.record.rules.game);
  }
  if (match.games.front().backgammon) return {kBackgammon.game};
  return {kGames.begin(), kGames.end()};
}

}  // namespace

std::vector<std::optional<MatchScore>> ReadMatch::scores() const {
  std::vector<std::optional<MatchScore>> all(games.size());
  if (length < 1 || length > kLongestMatch || cube_actions > 0) return all;
  const std::vector<Game> order = order_of(*this);
  std::size_t place = 0;
  for (std::size_t i = 0; i < games.size(); ++i) {
    const auto& score = games[i].score;
    const Game game = games[i].record.rules.game;
    if (std::ranges::count(order, game) == 0) continue;
    while (order[place % order.size()] != game) ++place;
    if (score && std::ranges::min(*score) >= 0 && std::ranges::max(*score) < length) {
      all[i] = {length, (*score)[0], (*score)[1], order, place % order.size()};
    }
    place += games[i].record.outcome() != Outcome::kTie;
  }
  return all;
}

}  // namespace tavli::eval
