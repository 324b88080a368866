#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rules/chances.hpp"
#include "nn/inference/quantised.hpp"
#include "nn/inputs/features.hpp"

// The vector kernels. Highway picks the instruction set at run time, once for each call.

namespace tavli::nn {

/// The chances of the side on roll in each unfinished position.
void run_main(const QuantisedNetwork& network, const Rules& rules,
              std::span<const Position> positions, std::span<Chances> chances);

/// The scout's score for the side on roll in each position.
void run_scout(const QuantisedNetwork& network, std::span<const Position> positions,
               std::span<float> scores);

Tactics find_tactics(const Rules& rules, const Position& position);

/// The instruction set in use, such as `AVX2`.
std::string_view vector_target();

/// The Highway targets that are compiled in and that this machine can run.
std::vector<std::int64_t> runnable_targets();

}  // namespace tavli::nn
