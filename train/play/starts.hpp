#pragma once

#include "engine/rules/games.hpp"
#include "engine/support/random.hpp"

namespace tavli::train {

/// A position of a kind that good play seldom reaches, but that users ask about: one or both
/// sides have played at random for a while, or the checkers are set up in stacks at random, most
/// often as an ending or a race to save the double. The game is not over in it.
Position varied_start(const Rules& rules, Random& random);

/// One side is bearing off, and the other needs about as many dice to get its first checker off.
/// Either may be on roll.
Position close_race_for_the_double(const Rules& rules, Random& random);

/// One to four checkers of either side are put elsewhere or taken off, as a user might do to a
/// position from an unfinished game. The result is outside the bear-off tables.
Position with_a_few_moved(const Rules& rules, Position position, Random& random);

}  // namespace tavli::train
