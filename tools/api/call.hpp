#pragma once

#include <span>
#include <string_view>

#include "eval/players/player.hpp"
#include "tools/api/arguments.hpp"
#include "tools/api/engine.hpp"

// The commands as the libraries offer them: a request in JSON, and the command's JSON back.

namespace tavli::api {

/// `moves`, `rate`, `rollout`, `match` or `analyse`. That takes its record from `record`, or else
/// as `bytes`.
Json call(const Engine& engine, std::string_view command, Arguments& arguments, const Watch& watch,
          std::optional<std::string> bytes = {});

/// `match`, on `threads` threads. Those of its `players` that have an entrant in `own` are not
/// looked up. A fault is an error here, as is a stop.
Json play_match(Arguments& arguments, int threads,
                std::span<const std::optional<eval::Entrant>> own, const Watch& watch);

}  // namespace tavli::api
