#pragma once

#include <string_view>

#include "tools/api/engine.hpp"

namespace tavli::api {

/// How well the engine plays against a person.
enum class Level { kBeginner, kCasual, kStrong, kExpert };

std::string_view level_name(Level level);

/// Throws InputError.
Level parse_level(std::string_view name);

/// The position that the engine's play leads to.
Position play_at_level(Level level, const Engine& engine, const Question& question, Random random);

}  // namespace tavli::api
