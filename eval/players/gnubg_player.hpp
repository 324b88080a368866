#pragma once

#include <memory>
#include <string>

#include "eval/players/outside.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

/// GNU Backgammon, on the PATH or where Debian puts it. Throws InputError if it is not installed.
Path find_gnubg();

struct GnubgSettings {
  int ply = 0;
  bool triples = false;    ///< It values a triple win at 3, which Portes does not.
  std::string commands{};  ///< Lines for it to run first.
};

/// Starts it, cubeless and on one thread, with its usual move filters and pruning nets, and talks
/// to it over a Unix socket. Throws PlayerError.
std::unique_ptr<Player> make_gnubg_player(const Launch& launch, const GnubgSettings& settings);

}  // namespace tavli::eval
