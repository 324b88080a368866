#include "train/learn/sparse_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <numeric>

#include <hwy/aligned_allocator.h>

// Highway includes this file again for each instruction set, bar those whose vectors cannot be
// kept in arrays.
// clang-format off
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/learn/sparse_rows.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace tavli::train::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Floats = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Returns how many entries it wrote.
std::size_t positives_kernel(const float* values, std::size_t width, SparseRows::Entry* entries) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < width; first += 64) {
    const std::size_t length = std::min<std::size_t>(64, width - first);
    std::uint64_t positive = 0;
    std::size_t i = 0;
    for (; i + kLanes <= length; i += kLanes) {
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(Tag(), hn::LoadU(Tag(), values + first + i) > hn::Zero(Tag()), mask.data());
      positive |= std::bit_cast<std::uint64_t>(mask) << i;
    }
    for (; i < length; ++i) positive |= std::uint64_t{values[first + i] > 0} << i;
    for (; positive != 0; positive &= positive - 1) {
      const auto column = static_cast<std::uint32_t>(first + std::countr_zero(positive));
      entries[count++] = {column, values[column]};
    }
  }
  return count;
}

/// Works out the columns from `first` on, in tiles of so many vectors and then in smaller ones.
/// A small tile of all the rows of `right` stays in the nearest caches, once it is packed: where
/// they lie, its rows would all want the same few sets. Two sets of sums, for the odd and the even
/// entries, keep the multipliers busy all the same.
template <std::size_t kVectors>
HWY_INLINE void multiply_tiles(const SparseRows& left, DenseRows<const float> right,
                               DenseRows<float> product, float* room, std::size_t first) {
  const DenseRows<float> packed{room, right.rows, kVectors * kLanes};
  for (; first + packed.width <= right.width; first += packed.width) {
    for (std::size_t row = 0; row < right.rows; ++row) {
      for (std::size_t i = 0; i < packed.width; i += kLanes) {
        hn::Store(hn::LoadU(Tag(), right.row(row) + first + i), Tag(), packed.row(row) + i);
      }
    }
    for (std::size_t row = 0; row < left.rows(); ++row) {
      Floats sums[2][kVectors];  // NOLINT(modernize-avoid-c-arrays): std::array has no target.
      for (std::size_t v = 0; v < kVectors; ++v) sums[0][v] = sums[1][v] = hn::Zero(Tag());
      const auto add = [&](Floats* tile, SparseRows::Entry entry) HWY_ATTR {
        const float* const from = packed.row(entry.column);
#pragma GCC unroll 8
        for (std::size_t v = 0; v < kVectors; ++v) {
          tile[v] =
              hn::MulAdd(hn::Set(Tag(), entry.value), hn::Load(Tag(), from + v * kLanes), tile[v]);
        }
      };
      const std::span<const SparseRows::Entry> entries = left.row(row);
      for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
        add(sums[0], entries[i]);
        add(sums[1], entries[i + 1]);
      }
      if (entries.size() % 2 == 1) add(sums[0], entries.back());
      for (std::size_t v = 0; v < kVectors; ++v) {
        hn::StoreU(sums[0][v] + sums[1][v], Tag(), product.row(row) + first + v * kLanes);
      }
    }
  }
  if constexpr (kVectors > 1) multiply_tiles<kVectors / 2>(left, right, product, room, first);
}

void product_kernel(const SparseRows& left, DenseRows<const float> right,
                    DenseRows<float> product) {
  constexpr std::size_t kVectors = 4;
  const auto room = hwy::AllocateAligned<float>(right.rows * kVectors * kLanes);
  if (!room) throw std::bad_alloc();
  multiply_tiles<kVectors>(left, right, product, room.get(), 0);
  for (std::size_t column = right.width / kLanes * kLanes; column < right.width; ++column) {
    for (std::size_t row = 0; row < left.rows(); ++row) {
      float sum = 0;
      for (const auto& [inner, value] : left.row(row)) sum += value * right.row(inner)[column];
      product.row(row)[column] = sum;
    }
  }
}

/// Four entries at a time, which share the loads of `left` and hide each other's latency.
void mask_kernel(const SparseRows& mask, DenseRows<const float> left, DenseRows<const float> right,
                 DenseRows<float> product) {
  constexpr std::size_t kAtOnce = 4;
  const std::size_t whole = left.width / kLanes * kLanes;
  for (std::size_t row = 0; row < mask.rows(); ++row) {
    std::fill_n(product.row(row), product.width, 0.0F);
    const float* const a = left.row(row);
    const std::span<const SparseRows::Entry> entries = mask.row(row);
    for (std::size_t first = 0; first + 1 < entries.size(); first += kAtOnce) {
      std::array<std::size_t, kAtOnce> columns;
      Floats sums[kAtOnce];  // NOLINT(modernize-avoid-c-arrays)
      for (std::size_t k = 0; k < kAtOnce; ++k) {
        columns[k] = entries[std::min(first + k, entries.size() - 2)].column;
        sums[k] = hn::Zero(Tag());
      }
      for (std::size_t i = 0; i < whole; i += kLanes) {
        const Floats lanes = hn::LoadU(Tag(), a + i);
        for (std::size_t k = 0; k < kAtOnce; ++k) {
          sums[k] = hn::MulAdd(lanes, hn::LoadU(Tag(), right.row(columns[k]) + i), sums[k]);
        }
      }
      for (std::size_t k = 0; k < kAtOnce; ++k) {
        product.row(row)[columns[k]] = hn::GetLane(hn::SumOfLanes(Tag(), sums[k]));
      }
    }
    for (std::size_t i = whole; i < left.width; ++i) {
      for (const auto& [column, value] : entries.first(entries.size() - 1)) {
        product.row(row)[column] += a[i] * right.row(column)[i];
      }
    }
  }
}

}  // namespace
}  // namespace tavli::train::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tavli::train {

HWY_EXPORT(positives_kernel);
HWY_EXPORT(product_kernel);
HWY_EXPORT(mask_kernel);

SparseRows::SparseRows(std::size_t width, std::size_t most_entries)
    : width_(width), entries_(new Entry[most_entries + 1]) {}

SparseRows SparseRows::of_units(DenseRows<const float> sums) {
  SparseRows units(sums.width + 1, sums.rows * (sums.width + 1));
  for (std::size_t row = 0; row < sums.rows; ++row) {
    units.size_ += HWY_DYNAMIC_DISPATCH(positives_kernel)(sums.row(row), sums.width,
                                                          &units.entries_[units.size_]);
    units.end_row();
  }
  return units;
}

void SparseRows::multiply(DenseRows<const float> right, DenseRows<float> product) const {
  HWY_DYNAMIC_DISPATCH(product_kernel)(*this, right, product);
}

void SparseRows::mask_product(DenseRows<const float> left, DenseRows<const float> right,
                              DenseRows<float> product) const {
  HWY_DYNAMIC_DISPATCH(mask_kernel)(*this, left, right, product);
}

SparseRows SparseRows::transposed() const {
  SparseRows result(rows(), size_);
  result.size_ = size_;
  result.starts_.resize(width_ + 1);
  for (const Entry& entry : std::span(entries_.get(), size_)) ++result.starts_[entry.column + 1];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  std::vector<std::size_t> next = result.starts_;
  for (std::size_t index = 0; index < rows(); ++index) {
    for (const auto& [column, value] : row(index)) {
      result.entries_[next[column]++] = {static_cast<std::uint32_t>(index), value};
    }
  }
  return result;
}

}  // namespace tavli::train
#endif
