#pragma once

#include <vector>

#include "engine/rules/position.hpp"
#include "engine/search/chances.hpp"

namespace tavli::train {

/// One lesson for each of the two networks. Everything is from the view of the side on roll.
struct Sample {
  Position position;
  Chances target;       ///< For the main network.
  bool option = false;  ///< Whether the game's rule option was on.
  Position rival;       ///< Where another play of the same roll led, or `position` again.
  float gap = 0;        ///< For the scout: the equity of `rival` less that of `position`.
  bool duel = false;    ///< `gap` is from one ply of search, so the main network learns it too.
};

using Samples = std::vector<Sample>;

constexpr Rules rules_with_option(Game game, bool option) {
  return {.game = game, .hit_and_run = option, .bear_off_pinned = option};
}

}  // namespace tavli::train
