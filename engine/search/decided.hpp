#pragma once

#include <optional>

#include "engine/rules/position.hpp"
#include "engine/rules/stakes.hpp"

// Games whose result no play can change. Every play then ties, or differs by a network's noise,
// and a person would simply finish.

namespace tavli {

/// What the game will be worth, if that is sure but for one chance in 4,000.
std::optional<float> decided_value(const Chances& chances, const Stakes& stakes);

/// What plays are ranked by: their value, without the noise of a decided game.
inline float ranking_value(const Chances& chances, const Stakes& stakes) {
  return decided_value(chances, stakes).value_or(stakes.value(chances));
}

/// The rolls that a side needs on average to bear off with nobody in its way. From the tables if it
/// is all home, and otherwise an estimate.
double rolls_to_finish(const Side& side);

}  // namespace tavli
