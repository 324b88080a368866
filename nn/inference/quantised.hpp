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
  /// From one row to the next. Were it a large power of two, the rows' tiles would all want the
  /// same few sets of the processor's cache.
  std::size_t stride = 0;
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

/// The scout has a row for each state of each place on the board, so a place that changes takes one
/// row off its sums and puts another on.
struct QuantisedScout {
  /// Numbers the nibbles of both sides' Side::Counts, so that one word has a bit for each.
  static constexpr std::size_t place_of(int side, Point point) {
    return 4 * (point % 16) + 2 * side + point / 16;
  }
  static constexpr std::size_t stack_row(std::size_t place, std::size_t checkers) {
    return 16 * place + checkers;
  }
  /// `pin` is 32 × the side + the Point.
  static constexpr std::size_t pin_row(std::size_t pin, std::size_t pinned) {
    return stack_row(64, 0) + 2 * pin + pinned;
  }

  int width = 0;
  AlignedArray<std::int16_t> rows;
  AlignedArray<std::int16_t> bias;
  /// Small enough that their products with the units add up within 32 bits.
  AlignedArray<std::int16_t> output_weights;
  float output_scale = 0;
  float output_bias = 0;
};

struct QuantisedNetwork {
  Game game{};
  FeatureVersion features = FeatureVersion::kNewest;
  QuantisedLayers main;
  QuantisedScout scout;
};

QuantisedNetwork quantise(const Network& network);

}  // namespace tavli::nn
