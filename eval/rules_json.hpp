#pragma once

#include <nlohmann/json.hpp>

#include "engine/rules/rules.hpp"

// How stored matches and checkpoints hold the rules.

namespace tavli {

NLOHMANN_JSON_SERIALIZE_ENUM(Game,  // NOLINT
                             {{Game::kPortes, "portes"}, {Game::kPlakoto, "plakoto"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Opening,  // NOLINT
                             {{Opening::kReroll, "reroll"}, {Opening::kShared, "shared"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Rules, game, hit_and_run, bear_off_pinned, opening)

}  // namespace tavli
