#pragma once

#include "engine/search/greedy.hpp"

namespace tavli {

/// Shortlists this narrow judge luck almost as well as whole lists, at a fraction of the cost.
inline constexpr float kLuckBreadth = 0.4F;

/// How much better than average a roll was for the side that threw it, in each outcome's chance:
/// its best play, less the mean over all the rolls that could have come. Over those rolls it
/// averages exactly zero, however poor the judge, so subtracting it from a result adds no bias.
/// `doubles` is false for a shared opening throw, which cannot be one.
Chances luck_of(Greedy& judge, const Position& position, Dice dice, const Stakes& stakes,
                bool doubles = true, float breadth = kLuckBreadth);

}  // namespace tavli
