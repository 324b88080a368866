#pragma once

#include <cstddef>
#include <cstdint>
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

  explicit SparseRows(std::size_t width) : width_(width) {}

  std::size_t rows() const { return starts_.size() - 1; }
  std::span<const Entry> row(std::size_t index) const {
    return {entries_.data() + starts_[index], entries_.data() + starts_[index + 1]};
  }

  /// Adds a row of `width` values, as ReLU would leave it.
  void add_row(const float* values);

  /// product += this × right.
  void add_product(DenseRows<const float> right, DenseRows<float> product) const;

  /// product += thisᵀ × right.
  void add_transposed_product(DenseRows<const float> right, DenseRows<float> product) const;

  /// Writes left × rightᵀ where this matrix has an entry, and zero elsewhere.
  void mask_product(DenseRows<const float> left, DenseRows<const float> right,
                    DenseRows<float> product) const;

 private:
  SparseRows transposed(std::size_t first_row, std::size_t end_row) const;

  std::size_t width_;
  std::vector<std::size_t> starts_{0};
  std::vector<Entry> entries_;
};

}  // namespace tavli::train
