#include "tools/api/requests.hpp"

#include <algorithm>
#include <random>

#include "engine/notation/game_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::api {

std::uint64_t fresh_seed() {
  return std::random_device()() % 1'000'000'000;
}

std::optional<MatchScore> MatchOptions::score_in(Game game) const {
  if (!to) {
    if (score.empty() && games.empty()) return std::nullopt;
    throw InputError("{} needs --to POINTS, the length of the match",
                     score.empty() ? "--game" : "--score");
  }
  MatchScore match{read_number("--to", std::to_string(*to), 1, kLongestMatch), 0, 0, games};
  if (!score.empty()) {
    const std::string plain = replace_all(replace_all(score, "–", "-"), ":", "-");
    const std::vector<std::string_view> sides = split(plain, '-');
    const std::optional<int> ours = to_int(trim(sides.front()));
    const std::optional<int> theirs = to_int(trim(sides.back()));
    if (sides.size() != 2 || !ours || !theirs) {
      throw InputError("--score takes MINE-THEIRS, like 3-5, not {}", quote(score));
    }
    if (std::max(*ours, *theirs) >= *to) {
      throw InputError("at a --score of {}-{}, a match to {} is already over", *ours, *theirs, *to);
    }
    match.ours = *ours;
    match.theirs = *theirs;
  }
  if (games.empty()) match.games.assign(kGames.begin(), kGames.end());
  match.game = std::ranges::find(match.games, game) - match.games.begin();
  if (match.game == match.games.size()) {
    throw InputError("the position is of {}, but the match's --game is {}", title_of(game),
                     format_games(games));
  }
  return match;
}

}  // namespace tavli::api
