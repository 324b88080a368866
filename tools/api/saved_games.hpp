#pragma once

#include <vector>

#include "engine/support/files.hpp"

// The sittings for which the user names no file. All of these throw InputError if they have no
// home.

namespace tavli::api {

Path games_folder();

/// A name that no file there has yet. The folder is made if need be.
Path new_game_file();

/// The newest first.
std::vector<Path> saved_games();

}  // namespace tavli::api
