#include "engine/notation/game_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

constexpr std::size_t kMostListed = 100;

template <class Matches>
std::optional<Game> first_game(Matches matches) {
  const auto* game = std::ranges::find_if(kGames, matches, description_of);
  return game != kGames.end() ? std::optional(*game) : std::nullopt;
}

}  // namespace

std::optional<Game> find_game(std::string_view name) {
  const std::string folded = fold(trim(name));
  return first_game([&](const Description& game) {
    return folded == game.name || (!is_ascii(folded) && folded == fold(game.greek_name));
  });
}

Game parse_game(std::string_view name) {
  if (const std::optional<Game> game = find_game(name)) return *game;
  throw InputError("unknown game {}: the games are {}", quote(trim(name)), list_of_games("and"));
}

std::vector<Game> parse_games(std::string_view text) {
  std::vector<Game> games;
  for (const std::string_view name : split(text, ',')) {
    if (to_lower(trim(name)) == "all") {
      games.insert(games.end(), kGames.begin(), kGames.end());
    } else {
      games.push_back(parse_game(name));
    }
  }
  if (games.size() > kMostListed) throw InputError("a list has at most {} games", kMostListed);
  return games;
}

std::string format_games(std::span<const Game> games) {
  std::vector<std::string_view> names(games.size());
  std::ranges::transform(games, names.begin(), [](Game game) { return name_of(game); });
  return fmt::format("{}", fmt::join(names, ","));
}

std::string list_of_games(std::string_view last) {
  const std::string others = format_games(std::span(kGames).first(kGames.size() - 1));
  return fmt::format("{} {} {}", replace_all(others, ",", ", "), last, name_of(kGames.back()));
}

std::optional<Game> find_option(std::string_view name) {
  return first_game([&](const Description& game) { return game.option.name == name; });
}

Opening parse_opening(std::string_view name) {
  for (const Opening opening : {Opening::kReroll, Opening::kShared}) {
    if (to_lower(name) == name_of(opening)) return opening;
  }
  throw InputError("--opening takes reroll or shared, not {}", quote(name));
}

std::vector<std::string_view> option_names(const Rules& rules) {
  std::vector<std::string_view> names;
  for (const Game game : kGames) {
    if (rules.options[game]) names.push_back(description_of(game).option.name);
  }
  if (rules.opening == Opening::kShared) names.emplace_back("opening-shared");
  return names;
}

std::vector<std::string_view> options_in_force(const Rules& rules) {
  return option_names(
      {rules.game, Rules::of(rules.game, rules.option_is_on()).options, rules.opening});
}

std::string describe_rules(const Rules& rules) {
  const std::vector<std::string_view> names = options_in_force(rules);
  return names.empty() ? "standard rules" : fmt::format("rules: {}", fmt::join(names, ", "));
}

}  // namespace tavli
