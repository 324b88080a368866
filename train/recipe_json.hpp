#pragma once

#include <nlohmann/json.hpp>

#include "eval/rules_json.hpp"
#include "train/recipe.hpp"

// How checkpoints hold a recipe. A key that an older one lacks takes its default, so the default
// of a new setting must be what runs did before it.

namespace tavli::nn {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, hidden, scout)

}  // namespace tavli::nn

namespace tavli::train {

NLOHMANN_JSON_SERIALIZE_ENUM(Targets,  // NOLINT
                             {{Targets::kSampled, "sampled"},
                              {Targets::kAveraged, "averaged"},
                              {Targets::kSearched, "searched"}})

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, rules, seed, shape, targets, sampled_games,
                                                averaged_games, density, lambda, explore,
                                                varied_starts, round_games, learning_rate,
                                                weight_decay, batch, reuse, replay)

}  // namespace tavli::train
