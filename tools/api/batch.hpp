#pragma once

#include <span>
#include <string_view>

#include "tools/api/engine.hpp"

// Many positions at once, on the engine's threads, each as text in any notation and without dice.
// Both throw InputError, with the index of a bad one.

namespace tavli::api {

/// Writes each one's chances at 0 ply. The games may be mixed.
void evaluate(const Engine& engine, const Rules& table, std::span<const std::string_view> positions,
              std::span<Chances> chances);

/// Writes a row of the network's inputs for each. All must be of the rules' game.
void encode(const Engine& engine, const Rules& rules, std::span<const std::string_view> positions,
            std::span<float> inputs);

/// The game and the checkers of one.
GamePosition read_one(std::span<const std::string_view> positions, std::size_t index);

}  // namespace tavli::api
