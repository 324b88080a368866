#pragma once

#include <vector>

#include "engine/rules/chances.hpp"
#include "engine/rules/position.hpp"
#include "nn/inputs/features.hpp"

namespace tavli::train {

/// The plays of a race lie about this many times closer together than others, and so must the
/// rivals in its duels and the errors in their gaps.
inline constexpr float kRaceScale = 4;

/// One lesson for each of the two networks. Everything is from the view of the side on roll.
struct Sample {
  Position position;
  Chances target;       ///< For the main network.
  bool option = false;  ///< Whether the game's rule option was on.
  /// It is in a duel with the sample before it: the two are learnt together, and so is the gap
  /// between their targets.
  bool duel = false;
  Position rival;  ///< For the scout: where another play of the roll led, or `position` again.
  float gap = 0;   ///< The equity of `rival` less that of `position`.
  nn::Tactics tactics{};  ///< The inputs that are dear to work out.
};

using Samples = std::vector<Sample>;

}  // namespace tavli::train
