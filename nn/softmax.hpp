#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "engine/rules/chances.hpp"

namespace tavli::nn {

using Logits = std::array<float, kOutcomeCount>;

/// A softmax over the possible outcomes alone, so that the others are exactly zero.
inline Chances softmax(const Logits& logits, OutcomeSet possible) {
  float top = std::numeric_limits<float>::lowest();
  for (int i = 0; i < kOutcomeCount; ++i) {
    if (possible[i]) top = std::max(top, logits[i]);
  }
  Chances chances;
  float sum = 0;
  for (int i = 0; i < kOutcomeCount; ++i) {
    if (possible[i]) sum += chances.values[i] = std::exp(logits[i] - top);
  }
  for (float& value : chances.values) value /= sum;
  return chances;
}

}  // namespace tavli::nn
