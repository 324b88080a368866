// The arithmetic of layers. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_LAYERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_LAYERS_INL
#undef TAVLI_LAYERS_INL
#else
#define TAVLI_LAYERS_INL
#endif

#include <array>
#include <cmath>
#include <cstring>
#include <span>

#include <hwy/highway.h>

#include "nn/inference/board_changes.hpp"
#include "nn/inference/quantised.hpp"
#include "nn/shape.hpp"
#include "nn/softmax.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ShortTag = hn::ScalableTag<std::int16_t>;
using FloatTag = hn::ScalableTag<float>;
using Shorts = hn::Vec<ShortTag>;
using Floats = hn::Vec<FloatTag>;
inline constexpr int kShortLanes = hn::MaxLanes(ShortTag());
inline constexpr int kFloatLanes = hn::MaxLanes(FloatTag());
inline constexpr int kRegisters = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 16 : 32;

/// Vectors side by side. std::array will not do: on NEON, what holds them must be compiled for it.
template <class Vector, std::size_t kCount>
struct Vectors {
  HWY_INLINE Vectors() {}  // NOLINT(modernize-use-equals-default): one by default has no target.

  static constexpr std::size_t kSize = kCount;
  HWY_INLINE Vector& operator[](std::size_t i) { return vectors[i]; }
  HWY_INLINE const Vector& operator[](std::size_t i) const { return vectors[i]; }

  Vector vectors[kCount];  // NOLINT(modernize-avoid-c-arrays)
};

template <std::size_t kCount>
HWY_INLINE void set_to_zero(Vectors<Floats, kCount>& tile) {
  for (Floats& lanes : tile.vectors) lanes = hn::Zero(FloatTag());
}

/// The room for a position's units. Were it a power of two, those of several positions would all
/// want the same sets of the processor's cache.
inline constexpr std::size_t kRowRoom = kMaxWidth + 5 * kWidthStep;

/// A row of units for each of a few positions.
template <class T, std::size_t kCount, std::size_t kRoom = kRowRoom>
using Rows = std::array<std::array<T, kRoom>, kCount>;

/// A layer's inputs in 16 bits for a few positions, with a list of those that any of them has on.
/// Few are on, and the plays of a roll have much the same ones.
template <std::size_t kCount>
struct SparseInputs {
  alignas(64) Rows<std::int16_t, kCount> values;
  std::array<float, kCount> scales;  ///< What a value of 1 stands for.
  std::array<std::uint16_t, kMaxWidth> nonzero;
  int count = 0;

  /// Makes the list, eight values at a time and without a branch on any.
  HWY_INLINE void index(int width) {
    alignas(16) static constexpr auto kSetBits = [] {
      std::array<std::array<std::uint16_t, 8>, 256> lists{};
      for (int byte = 0; byte < 256; ++byte) {
        for (int bit = 0, found = 0; bit < 8; ++bit) {
          if ((byte >> bit & 1) != 0) lists[byte][found++] = bit;
        }
      }
      return lists;
    }();
    constexpr int kStep = std::min(kShortLanes, 8);
    const hn::CappedTag<std::uint16_t, kStep> tag;
    std::uint16_t* to = nonzero.data();
    auto first = hn::Zero(tag);
#pragma GCC unroll 2
    for (int i = 0; i < width; i += kShortLanes) {
      std::array<std::uint8_t, 8> mask;
      Shorts any = hn::Zero(ShortTag());
      for (const auto& row : values) any = any | hn::Load(ShortTag(), &row[i]);
      hn::StoreMaskBits(ShortTag(), any > hn::Zero(ShortTag()), mask.data());
      for (int part = 0; part < kShortLanes / kStep; ++part) {
        hn::StoreU(hn::Load(tag, kSetBits[mask[part]].data()) + first, tag, to);
        to += std::popcount(mask[part]);
        first += hn::Set(tag, kStep);
      }
    }
    count = static_cast<int>(to - nonzero.data());
  }
};

/// Covers a width with tiles of as many vectors as stay in registers, then smaller ones.
/// `work` gets the offset and an uninitialised tile.
template <int kVectors = 8, class Work>
HWY_INLINE void for_each_tile(int width, Work work, int offset = 0) {
  // Twelve at once save a pass of four, whose loop would spend more on itself than on its sums.
  if constexpr (kVectors == 8) {
    if (width > 8 * kShortLanes && width % (8 * kShortLanes) == 4 * kShortLanes) {
      Vectors<Shorts, 12> tile;
      work(offset, tile);
      offset += 12 * kShortLanes;
    }
  }
  for (; offset + kVectors * kShortLanes <= width; offset += kVectors * kShortLanes) {
    Vectors<Shorts, kVectors> tile;
    work(offset, tile);
  }
  if constexpr (kVectors > 1) for_each_tile<kVectors / 2>(width, work, offset);
}

/// Sets each vector of a tile to `combine` of itself and the same part of a row.
template <class Tile, class Combine>
HWY_INLINE void fold_row(Tile& tile, const std::int16_t* row, Combine combine) {
#pragma GCC unroll 12
  for (std::size_t v = 0; v < Tile::kSize; ++v) {
    tile[v] = combine(tile[v], hn::Load(ShortTag(), row + v * kShortLanes));
  }
}

template <class Tile>
HWY_INLINE void load_tile(Tile& tile, const std::int16_t* from) {
#pragma GCC unroll 12
  for (std::size_t v = 0; v < Tile::kSize; ++v) {
    tile[v] = hn::Load(ShortTag(), from + v * kShortLanes);
  }
}

template <class Tile>
HWY_INLINE void store_tile(const Tile& tile, std::int16_t* to) {
#pragma GCC unroll 12
  for (std::size_t v = 0; v < Tile::kSize; ++v) {
    hn::Store(tile[v], ShortTag(), to + v * kShortLanes);
  }
}

/// Applies the changes to the sums. They may wrap around on the way, but the result is exact.
HWY_INLINE void update_sums(const QuantisedLayer& layer, const BoardChanges& changes,
                            std::int16_t* sums) {
  const std::size_t row_stride = layer.stride;
  for_each_tile(layer.width, [&](int offset, auto& tile) HWY_ATTR {
    const std::int16_t* rows = layer.rows.get() + offset;
    load_tile(tile, sums + offset);
    for (const std::size_t input : changes.raised()) {
      fold_row(tile, rows + input * row_stride, [](Shorts a, Shorts b) HWY_ATTR { return a + b; });
    }
    for (const std::size_t input : changes.lowered()) {
      fold_row(tile, rows + input * row_stride, [](Shorts a, Shorts b) HWY_ATTR { return a - b; });
    }
    store_tile(tile, sums + offset);
  });
}

/// Adds each input × its row × 2^-15 to each position's sums. The inputs' rows begin at
/// `first_row`. Loading rows is what takes the time, so each is loaded once for all the positions.
template <std::size_t kCount>
HWY_INLINE void multiply(const QuantisedLayer& layer, std::size_t first_row,
                         const SparseInputs<kCount>& inputs, Rows<std::int16_t, kCount>& sums) {
  constexpr int kVectors = std::min<int>(8, kRegisters / 2 / kCount);
  const std::size_t row_stride = layer.stride;
  for_each_tile<kVectors>(layer.width, [&]<class Tile>(int offset, Tile& weights) HWY_ATTR {
    const std::int16_t* rows = layer.rows.get() + first_row * row_stride + offset;
    Vectors<Tile, kCount> tiles;
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kCount; ++p) load_tile(tiles[p], &sums[p][offset]);
    for (int i = 0; i < inputs.count; ++i) {
      const std::size_t input = inputs.nonzero[i];
      load_tile(weights, rows + input * row_stride);
#pragma GCC unroll 8
      for (std::size_t p = 0; p < kCount; ++p) {
        const Shorts value = hn::Set(ShortTag(), inputs.values[p][input]);
#pragma GCC unroll 12
        for (std::size_t v = 0; v < Tile::kSize; ++v) {
          tiles[p][v] += hn::MulFixedPoint15(weights[v], value);
        }
      }
    }
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kCount; ++p) store_tile(tiles[p], &sums[p][offset]);
  });
}

/// The sums of the layer whose weights are `narrow_rows`.
template <std::size_t kCount>
HWY_INLINE Rows<float, kCount, kWidthStep> multiply_narrow(const QuantisedLayers& layers,
                                                           const SparseInputs<kCount>& inputs) {
  const FloatTag tag;
  constexpr std::size_t kVectors = kWidthStep / kFloatLanes;
  Vectors<Floats, kCount * kVectors> tile;
  set_to_zero(tile);
  for (int i = 0; i < inputs.count; ++i) {
    const std::size_t input = inputs.nonzero[i];
    const float* row = &layers.narrow_rows[input * kWidthStep];
#pragma GCC unroll 8
    for (std::size_t p = 0; p < kCount; ++p) {
      const Floats value = hn::Set(tag, inputs.values[p][input]);
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kVectors; ++v) {
        Floats& sum = tile[p * kVectors + v];
        sum = hn::MulAdd(hn::Load(tag, row + v * kFloatLanes), value, sum);
      }
    }
  }
  Rows<float, kCount, kWidthStep> sums;
#pragma GCC unroll 32
  for (std::size_t v = 0; v < kCount * kVectors; ++v) {
    hn::StoreU(tile[v], tag, &sums[v / kVectors][v % kVectors * kFloatLanes]);
  }
  return sums;
}

HWY_INLINE Floats load_sums(const float* sums) {
  return hn::LoadU(FloatTag(), sums);
}

HWY_INLINE Floats load_sums(const std::int16_t* sums) {
  const auto shorts = hn::Load(hn::Rebind<std::int16_t, FloatTag>(), sums);
  return hn::ConvertTo(FloatTag(), hn::PromoteTo(hn::RebindToSigned<FloatTag>(), shorts));
}

/// Turns a layer's sums into its units' values, and calls `use` with the offset of each vector of
/// them, its parity, and the vector. Two sums by parity halve a chain of additions.
template <class Sum, class Use>
HWY_INLINE void for_each_unit(const QuantisedLayer& layer, const Sum* sums, float input_scale,
                              Use use) {
  const FloatTag tag;
  const float* scale = layer.scale.get();
  const float* bias = layer.bias.get();
  const auto units_at = [&](int i) HWY_ATTR {
    const Floats sum = load_sums(sums + i);
    return hn::Max(hn::Zero(tag), hn::MulAdd(sum * hn::Set(tag, input_scale),
                                             hn::Load(tag, scale + i), hn::Load(tag, bias + i)));
  };
  for (int i = 0, width = layer.width; i < width; i += 2 * kFloatLanes) {
    use(i, 0, units_at(i));
    use(i + kFloatLanes, 1, units_at(i + kFloatLanes));
  }
}

HWY_INLINE float total(Floats lanes) {
  return hn::GetLane(hn::SumOfLanes(FloatTag(), lanes));
}

/// Writes a layer's units as the next one's inputs, scaled to kInputLength, and returns their
/// scale.
HWY_INLINE float pass_on(const QuantisedLayer& layer, const std::int16_t* sums, float input_scale,
                         std::int16_t* inputs) {
  const FloatTag tag;
  const hn::RebindToSigned<FloatTag> int_tag;
  const hn::Rebind<std::int16_t, FloatTag> narrow_tag;
  alignas(64) std::array<float, kMaxWidth> units;
  Vectors<Floats, 2> squares;
  set_to_zero(squares);
  for_each_unit(layer, sums, input_scale, [&](int i, int parity, Floats values) HWY_ATTR {
    hn::Store(values, tag, &units[i]);
    squares[parity] = hn::MulAdd(values, values, squares[parity]);
  });
  const float length = std::sqrt(total(squares[0] + squares[1])) + 1e-12F;
  const Floats factor = hn::Set(tag, kInputLength / length);
#pragma GCC unroll 4
  for (int i = 0, width = layer.width; i < width; i += kFloatLanes) {
    // Beside 2^23 a float has no fraction, and its low bits are the nearest integer.
    const Floats raised = hn::MulAdd(hn::Load(tag, &units[i]), factor, hn::Set(tag, 0x1p23F));
    const auto rounded = hn::BitCast(int_tag, raised) & hn::Set(int_tag, 0xffff);
    hn::Store(hn::DemoteTo(narrow_tag, rounded), narrow_tag, inputs + i);
  }
  return length / kInputLength;
}

/// The outputs of the network, from the sums of its last hidden layer.
template <class Sum>
HWY_INLINE Logits outputs(const QuantisedLayers& layers, const Sum* sums, float input_scale) {
  const QuantisedLayer& last = layers.hidden.back();
  const float* rows = layers.output_rows.get();
  const int width = last.width;
  Vectors<Floats, kOutcomeCount> partial;
  set_to_zero(partial);
  for_each_unit(last, sums, input_scale, [&](int i, int /*parity*/, Floats values) HWY_ATTR {
    for (int k = 0; k < kOutcomeCount; ++k) {
      partial[k] = hn::MulAdd(values, hn::Load(FloatTag(), rows + k * width + i), partial[k]);
    }
  });
  Logits result;
  for (int k = 0; k < kOutcomeCount; ++k) result[k] = layers.output_bias[k] + total(partial[k]);
  return result;
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
