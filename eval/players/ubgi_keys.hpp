#pragma once

#include <string>
#include <string_view>

#include "engine/rules/games.hpp"
#include "engine/support/text.hpp"

// The keys of UBGI 0.2 that both of our ends know.

namespace tavli::eval {

/// It counts the root, so its 1 is our 0.
inline constexpr std::string_view kPlyKey = "engine.ply";
inline constexpr std::string_view kThreadsKey = "engine.threads";
inline constexpr std::string_view kSeedKey = "engine.seed";
inline constexpr std::string_view kVariantKey = "game.variant";

// Our extension.

/// In milliseconds, for a play. 0 is no limit.
inline constexpr std::string_view kMovetimeKey = "engine.movetime";

/// Such as `tavli.hit_and_run`. An engine that offers a game's key knows that game, and
/// `position tavli` for it.
inline std::string rule_key(Game game) {
  return "tavli." + replace_all(std::string(description_of(game).option.name), "-", "_");
}

}  // namespace tavli::eval
