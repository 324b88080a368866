#pragma once

#include "engine/search/evaluator.hpp"

namespace tavli::eval {

/// A beginner's rules of thumb: lead the race, make points, leave few blots, hit and pin.
/// It never changes, so it is a fixed mark between `random` and a trained network.
SharedEvaluator make_heuristic(Game game);

}  // namespace tavli::eval
