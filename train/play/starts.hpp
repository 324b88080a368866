#pragma once

#include "engine/rules/games.hpp"
#include "engine/support/random.hpp"

namespace tavli::train {

/// A position of a kind that good play seldom reaches, but that users ask about: one or both
/// sides have played at random for a while, or the checkers are set up in stacks at random, most
/// often as an ending or a race to save the double. The game is not over in it.
Position varied_start(const Rules& rules, Random& random);

}  // namespace tavli::train
