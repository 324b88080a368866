#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace tavli::train {

/// A view of a matrix whose rows lie one after another.
template <class Float>
struct DenseRows {
  Float* data;
  std::size_t rows;
  std::size_t width;

  Float* row(std::size_t index) const { return data + index * width; }
};

/// The positive entries of a matrix, row by row. Five in six of a layer's inputs are zero, so its
/// three products are several times quicker with these than with BLAS.
class SparseRows {
 public:
  struct Entry {
    std::uint32_t column;
    float value;
  };

  /// With room for `most_entries`, which costs nothing until it is used.
  SparseRows(std::size_t width, std::size_t most_entries);

  /// A layer's inputs: these sums as ReLU leaves them, and a last column of ones for the bias.
  static SparseRows of_units(DenseRows<const float> sums);

  std::size_t rows() const { return starts_.size() - 1; }
  std::span<const Entry> row(std::size_t index) const {
    return {entries_.get() + starts_[index], entries_.get() + starts_[index + 1]};
  }

  /// Adds a value to the row in hand, unless it is zero.
  void add(std::uint32_t column, float value) {
    entries_[size_] = {column, value};
    size_ += value > 0;
  }

  /// Ends the row in hand with a one in the last column.
  void end_row() {
    add(width_ - 1, 1);
    starts_.push_back(size_);
  }

  /// Writes this × right.
  void multiply(DenseRows<const float> right, DenseRows<float> product) const;

  /// Writes left × rightᵀ where this matrix has an entry, and zero elsewhere. The product lacks
  /// the last column.
  void mask_product(DenseRows<const float> left, DenseRows<const float> right,
                    DenseRows<float> product) const;

  SparseRows transposed() const;

 private:
  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<std::size_t> starts_{0};
  std::unique_ptr<Entry[]> entries_;  // NOLINT(modernize-avoid-c-arrays): a vector would fill it.
};

}  // namespace tavli::train
