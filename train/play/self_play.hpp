#pragma once

#include <cstdint>

#include "engine/search/evaluator.hpp"
#include "train/play/sample.hpp"
#include "train/recipe.hpp"

namespace tavli::train {

/// Plays the game with this index, up to where its result is known exactly, and returns a sample
/// for each turn. The dice and all other chance come from the seed and the index alone.
///
/// A target is TD(λ)'s, built from the end of the game backwards:
///
///     target(s) = expected(s) + λ · (target(s′) − network(s′))
///
/// where s′ is the next position. With sampled targets, expected(s) is network(s′). With averaged
/// ones it is that less the luck of the roll, measured against all 21, and with searched ones it is
/// s at 1 ply. The luck of every later roll cancels out too, so a target looks several turns ahead
/// with almost none of the dice's noise.
///
/// With searched targets, a close decision is also a duel: see Sample.
Samples play_game(const Recipe& recipe, const Evaluator& evaluator, std::uint64_t index);

}  // namespace tavli::train
