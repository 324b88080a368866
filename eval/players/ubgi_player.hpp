#pragma once

#include <optional>

#include "eval/players/outside.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

/// An engine that speaks UBGI 0.2, without a name or an identity. It plays as it is set up, but for
/// a `ply` or a `time` that is given. It is started once here, to ask what it knows; if that fails,
/// it is left to fail again in its first game.
/// Throws InputError if it offers no way to set what is asked.
Entrant ubgi_entrant(const Launch& launch, std::optional<int> ply, std::optional<Seconds> time);

}  // namespace tavli::eval
