#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/games.hpp"

// The names of games and rules.

namespace tavli {

/// The game of this name, in English or Greek, in any letter case and with or without its accent.
std::optional<Game> find_game(std::string_view name);

/// The same, but throws InputError if there is none.
Game parse_game(std::string_view name);

/// Reads `GAME[,GAME…]`, where `all` is every game. Throws InputError.
std::vector<Game> parse_games(std::string_view text);

/// With commas between, as `parse_games` reads them.
std::string format_games(std::span<const Game> games);

/// For messages: every game's name, with `last` before the last one.
std::string list_of_games(std::string_view last = "or");

/// The game whose rule option has this name.
std::optional<Game> find_option(std::string_view name);

/// Reads `reroll` or `shared`. Throws InputError.
Opening parse_opening(std::string_view name);

constexpr std::string_view name_of(Opening opening) {
  return opening == Opening::kShared ? "shared" : "reroll";
}

/// The names of the options that are on, with `opening-shared` as one.
std::vector<std::string_view> option_names(const Rules& rules);

/// The same without the options of other games, which have no effect.
std::vector<std::string_view> options_in_force(const Rules& rules);

/// Those in a few words for people, such as `standard rules`.
std::string describe_rules(const Rules& rules);

}  // namespace tavli
