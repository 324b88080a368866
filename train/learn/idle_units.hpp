#pragma once

#include "train/learn/forward.hpp"

namespace tavli::train {

/// A unit that is never on has no gradient, and would stay so for good. This finds those of a
/// hidden layer that have no say in any of the lessons, and sets each one's bias so that it is on
/// in half of them. Its weights onward become zero, so no answer to those lessons changes.
/// `average` gets the same units.
inline void wake_idle_units(const Weights& latest, const Weights& average, std::size_t layer,
                            Game game, const Lessons& lessons) {
  const at::Tensor sums = forward(latest, inputs_of(latest, game, lessons), layer + 1).back();
  const at::Tensor onward = latest[layer + 1].slice(0, 0, -1);
  const at::Tensor idle = (sums.amax(0) * onward.abs().amax(1) <= 0).nonzero().flatten();
  if (idle.numel() == 0) return;
  const at::Tensor units = latest[layer].index_select(1, idle);
  units.select(0, -1).sub_(std::get<0>(sums.index_select(1, idle).median(0)));
  for (const Weights* weights : {&latest, &average}) {
    (*weights)[layer].index_copy_(1, idle, units);
    (*weights)[layer + 1].index_fill_(0, idle, 0);
  }
}

}  // namespace tavli::train
