#pragma once

#include <string_view>

#include "engine/search/evaluator.hpp"
#include "engine/support/thread_pool.hpp"

namespace tavli::tools {

/// How well the engine plays against a person.
enum class Level { kBeginner, kCasual, kStrong, kExpert };

std::string_view level_name(Level level);

/// Throws InputError.
Level parse_level(std::string_view name);

/// The position that the engine's play leads to.
Position play_at_level(Level level, const Rules& rules, const Evaluator& model,
                       const Position& position, Dice dice, Random random, ThreadPool& pool);

}  // namespace tavli::tools
