#include "train/learn/sparse_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

// Highway includes this file again for each instruction set, bar those whose vectors cannot be
// kept in arrays.
// clang-format off
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/learn/sparse_rows.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle)
#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace tavli::train::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Floats = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
/// A tile is as many columns as stay in registers.
constexpr std::size_t kTileVectors = 8;
constexpr std::size_t kTile = kTileVectors * kLanes;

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

void product_kernel(const SparseRows& left, DenseRows<const float> right,
                    DenseRows<float> product) {
  // A tile of `right` is copied out. In place, its rows would all fall in the same sets of a cache.
  const auto packed = hwy::AllocateAligned<float>(right.rows * kTile);
  for (std::size_t first = 0; first < right.width; first += kTile) {
    const std::size_t length = std::min(kTile, right.width - first);
    for (std::size_t row = 0; row < right.rows; ++row) {
      float* const to = packed.get() + row * kTile;
      std::fill(std::copy_n(right.row(row) + first, length, to), to + kTile, 0.0F);
    }
    for (std::size_t row = 0; row < left.rows(); ++row) {
      float* const to = product.row(row) + first;
      for (std::size_t i = 0; i < length; i += 16) __builtin_prefetch(to + i);
      std::array<Floats, kTileVectors> tile;
      for (Floats& sum : tile) sum = hn::Zero(Tag());
      for (const auto& [column, value] : left.row(row)) {
        const float* const from = packed.get() + column * kTile;
#pragma GCC unroll 8
        for (std::size_t v = 0; v < kTileVectors; ++v) {
          tile[v] = hn::MulAdd(hn::Set(Tag(), value), hn::Load(Tag(), from + v * kLanes), tile[v]);
        }
      }
      alignas(64) std::array<float, kTile> sums;
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kTileVectors; ++v) hn::Store(tile[v], Tag(), &sums[v * kLanes]);
      for (std::size_t i = 0; i < length; ++i) to[i] += sums[i];
    }
  }
}

HWY_INLINE float dot(const float* a, const float* b, std::size_t width) {
  std::array sums = {hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag())};
  std::size_t i = 0;
  while (i + sums.size() * kLanes <= width) {
    for (Floats& sum : sums) {
      sum = hn::MulAdd(hn::LoadU(Tag(), a + i), hn::LoadU(Tag(), b + i), sum);
      i += kLanes;
    }
  }
  const float most = hn::GetLane(hn::SumOfLanes(Tag(), (sums[0] + sums[1]) + (sums[2] + sums[3])));
  return std::inner_product(a + i, a + width, b + i, most);
}

void mask_kernel(const SparseRows& mask, DenseRows<const float> left, DenseRows<const float> right,
                 DenseRows<float> product) {
  for (std::size_t row = 0; row < mask.rows(); ++row) {
    std::fill_n(product.row(row), product.width, 0.0F);
    for (const SparseRows::Entry& entry : mask.row(row)) {
      product.row(row)[entry.column] = dot(left.row(row), right.row(entry.column), left.width);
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

void SparseRows::add_row(const float* values) {
  static thread_local std::vector<Entry> found;
  found.resize(std::max(found.size(), width_));
  const std::size_t count = HWY_DYNAMIC_DISPATCH(positives_kernel)(values, width_, found.data());
  entries_.insert(entries_.end(), found.begin(), found.begin() + count);
  starts_.push_back(entries_.size());
}

void SparseRows::add_product(DenseRows<const float> right, DenseRows<float> product) const {
  HWY_DYNAMIC_DISPATCH(product_kernel)(*this, right, product);
}

void SparseRows::add_transposed_product(DenseRows<const float> right,
                                        DenseRows<float> product) const {
  // With no more rows than this, a tile of `right` stays in the second cache.
  constexpr std::size_t kBlock = 512;
  for (std::size_t first = 0; first < rows(); first += kBlock) {
    const std::size_t end = std::min(first + kBlock, rows());
    transposed(first, end).add_product({right.row(first), end - first, right.width}, product);
  }
}

void SparseRows::mask_product(DenseRows<const float> left, DenseRows<const float> right,
                              DenseRows<float> product) const {
  HWY_DYNAMIC_DISPATCH(mask_kernel)(*this, left, right, product);
}

SparseRows SparseRows::transposed(std::size_t first_row, std::size_t end_row) const {
  SparseRows result(end_row - first_row);
  result.starts_.resize(width_ + 1);
  for (std::size_t i = starts_[first_row]; i < starts_[end_row]; ++i) {
    ++result.starts_[entries_[i].column + 1];
  }
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  result.entries_.resize(result.starts_.back());
  std::vector<std::size_t> next = result.starts_;
  for (std::size_t index = first_row; index < end_row; ++index) {
    for (const auto& [column, value] : row(index)) {
      result.entries_[next[column]++] = {static_cast<std::uint32_t>(index - first_row), value};
    }
  }
  return result;
}

}  // namespace tavli::train
#endif
