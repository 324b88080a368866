#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "train/learn/libtorch.hpp"

namespace tavli::train {

/// Some neighbouring rows or columns of a matrix.
struct Band {
  std::int64_t first = 0;
  std::int64_t count = 0;

  at::Tensor rows_of(const at::Tensor& matrix) const { return matrix.narrow(0, first, count); }
  at::Tensor columns_of(const at::Tensor& matrix) const { return matrix.narrow(1, first, count); }
};

/// The SOAP optimiser for one matrix (Vyas et al. 2024, arXiv:2409.11321): Adam, in the basis of
/// the eigenvectors of the gradient's row and column covariances. Our inputs are strongly
/// correlated and our targets nearly free of noise, which is where that pays.
///
/// A step is the phases below, in order. The calls within a phase can run at once. `step` counts
/// from 0.
class Soap {
 public:
  Soap(std::int64_t rows, std::int64_t columns)
      : axes_{Axis(rows), Axis(columns)},
        mean_(at::zeros({rows, columns})),
        square_(at::zeros({rows, columns})),
        gradient_(at::empty({rows, columns})),
        half_turned_(at::empty({rows, columns})) {}

  /// Phase 1, for each band of rows: adds up the parts of the gradient, in order.
  void gather(Band rows, std::span<const at::Tensor> parts) const {
    const at::Tensor sum = rows.rows_of(gradient_);
    const std::span<float> values(sum.data_ptr<float>(), sum.numel());
    std::ranges::fill(values, 0.0F);
    for (const at::Tensor& part : parts) {
      const float* from = part.data_ptr<float>() + sum.storage_offset();
      for (std::size_t i = 0; i < values.size(); ++i) values[i] += from[i];
    }
    at::Tensor turned = rows.rows_of(half_turned_);
    at::mm_out(turned, sum, axes_[1].basis);
  }

  /// Phase 2, for each band of columns: Adam.
  void adapt(Band columns, std::uint64_t step) const {
    at::Tensor half_turned = columns.columns_of(half_turned_);
    const at::Tensor turned = axes_[0].basis.t().mm(half_turned);
    const at::Tensor mean = columns.columns_of(mean_).lerp_(turned, 1 - kMeanDecay);
    const at::Tensor square = columns.columns_of(square_).lerp_(turned.square(), 1 - kSquareDecay);
    at::mm_out(half_turned, axes_[0].basis, mean.div(square.sqrt().add_(1e-9)));
    axes_[1].observe(columns, gradient_.t(), step);
  }

  /// Phase 3, for each band of rows: shrinks the weights, and steps each by about `rate`.
  void descend(Band rows, std::uint64_t step, double rate, double shrink,
               const at::Tensor& weights) const {
    const auto count = static_cast<double>(step + 1);
    const double unbias =
        std::sqrt(1 - std::pow(kSquareDecay, count)) / (1 - std::pow(kMeanDecay, count));
    rows.rows_of(weights).addmm_(rows.rows_of(half_turned_), axes_[1].basis.t(), 1 - shrink,
                                 -rate * unbias);
    axes_[0].observe(rows, gradient_, step);
  }

  /// Whether this step has the last two phases.
  static bool changes_basis(std::uint64_t step) {
    return step % (step < kYouth ? kYoungBasisEvery : kBasisEvery) == 0;
  }

  /// Phase 4, for axes 0 and 1: takes the covariance's eigenvectors.
  void renew_basis(int axis) {
    auto& [covariance, basis, turn] = axes_[axis];
    // Inputs that are never on leave it singular; the ridge keeps the solver converging.
    const at::Tensor scaled = covariance / (covariance.trace() + 1e-30);
    const at::Tensor vectors = std::get<1>(at::linalg_eigh(scaled + 1e-7 * at::eye(basis.size(0))));
    turn = vectors.t().mm(basis);
    basis.copy_(vectors);
  }

  /// Phase 5, for moments 0 and 1: carries one of Adam's over to the new basis, the second as if
  /// its coordinates were independent.
  void carry_moment(int moment) const {
    const at::Tensor& left = axes_[0].turn;
    const at::Tensor right = axes_[1].turn.t();
    if (moment == 0) {
      mean_.copy_(left.mm(mean_).mm(right));
    } else {
      square_.copy_(left.square().mm(square_).mm(right.square()));
    }
  }

  /// Everything that a checkpoint must hold, by name. The tensors share this object's memory.
  std::map<std::string, at::Tensor> state() const {
    return {{"mean", mean_},
            {"square", square_},
            {"row_covariance", axes_[0].covariance},
            {"row_basis", axes_[0].basis},
            {"column_covariance", axes_[1].covariance},
            {"column_basis", axes_[1].basis}};
  }

 private:
  static constexpr double kMeanDecay = 0.9;
  static constexpr double kSquareDecay = 0.99;
  static constexpr double kCovarianceDecay = 0.97;
  static constexpr std::uint64_t kCovarianceEvery = 4;
  static constexpr std::uint64_t kBasisEvery = 80;
  // At first the gradients change quickly, and the basis must follow.
  static constexpr std::uint64_t kYouth = 200;
  static constexpr std::uint64_t kYoungBasisEvery = 20;

  struct Axis {
    at::Tensor covariance;
    at::Tensor basis;
    at::Tensor turn;  ///< The basis before the last change, in terms of the new one.

    explicit Axis(std::int64_t size) : covariance(at::zeros({size, size})), basis(at::eye(size)) {}

    /// `gradient` has this axis for its rows.
    void observe(Band band, const at::Tensor& gradient, std::uint64_t step) const {
      if (step >= kYouth && step % kCovarianceEvery != 0) return;
      band.rows_of(covariance)
          .addmm_(band.rows_of(gradient), gradient.t(), kCovarianceDecay, 1 - kCovarianceDecay);
    }
  };

  std::array<Axis, 2> axes_;
  at::Tensor mean_;
  at::Tensor square_;
  at::Tensor gradient_;
  at::Tensor half_turned_;  // The gradient, and then the step, with its columns in their basis.
};

}  // namespace tavli::train
