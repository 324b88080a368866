#pragma once

#include <memory>

#include "eval/players/outside.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

/// GNU Backgammon, on the PATH or where Debian puts it. Throws InputError if it is not installed.
Path find_gnubg();

/// Starts it, cubeless and on one thread, with its usual move filters and pruning nets, and talks
/// to it over a Unix socket. Throws PlayerError.
std::unique_ptr<Player> make_gnubg_player(const Launch& launch, int ply);

}  // namespace tavli::eval
