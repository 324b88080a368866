#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hwy/aligned_allocator.h>

#include "engine/rules/rules.hpp"
#include "nn/inputs/features.hpp"

// A network as the vector kernels want it: in 16-bit integers, scaled so that no sum can overflow.
// This header stays free of Eigen, which must not be compiled under several instruction sets.

namespace tavli::nn {

struct Network;

/// Widths are padded with dead units to a multiple of this, the 16-bit lanes of AVX-512.
inline constexpr int kWidthStep = 32;

constexpr int padded(int width) {
  return (width + kWidthStep - 1) / kWidthStep * kWidthStep;
}

/// The length to which a hidden layer's input is scaled. What is left below 2^15 absorbs rounding.
inline constexpr float kInputLength = 31000;

template <class T>
using AlignedArray = hwy::AlignedFreeUniquePtr<T[]>;  // NOLINT(modernize-avoid-c-arrays)

/// A unit's value is max(0, its integer sum × scale + bias).
struct QuantisedLayer {
  int width = 0;
  AlignedArray<std::int16_t> rows;  ///< `width` weights for each input.
  AlignedArray<float> scale;
  AlignedArray<float> bias;
};

struct QuantisedLayers {
  /// In the first, each unit is scaled to the largest sum that any position could give it. Sums of
  /// board rows are then exact, and can be carried from one position to the next.
  /// In the others, each unit's weights are scaled to length 1 and the input to kInputLength,
  /// so by the Cauchy–Schwarz inequality their product fits.
  std::vector<QuantisedLayer> hidden;
  /// If the last of those others is only kWidthStep wide, its rows are here instead. With so few
  /// units rounding errors do not average out, and floats cost little.
  AlignedArray<float> narrow_rows;
  /// The last layer is small and stays in floats: a row for each output.
  AlignedArray<float> output_rows;
  std::vector<float> output_bias;
  /// Unique in the process, so that a thread knows whose sums it has carried.
  std::uint64_t serial = 0;
};

struct QuantisedNetwork {
  Game game{};
  FeatureVersion features = FeatureVersion::kNewest;
  QuantisedLayers main;
  QuantisedLayers scout;
};

QuantisedNetwork quantise(const Network& network);

}  // namespace tavli::nn
