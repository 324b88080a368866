#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/search.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

/// Our extension of UBGI has an option for each rule, such as `HitAndRun`. An engine that offers
/// one is taken to know `position tavli` too.
std::string ubgi_option(Game game);

/// Starts an engine that speaks UBGI. Throws PlayerError.
std::unique_ptr<Player> make_ubgi_player(const std::vector<std::string>& command,
                                         const Limits& limits, Seconds timeout);

/// Reads another program's play. Throws PlayerError if it is not legal.
Position accept_play(const Rules& rules, const Position& position, Dice dice,
                     std::string_view text);

}  // namespace tavli::eval
