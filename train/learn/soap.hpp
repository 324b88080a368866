#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <string>

#include "train/learn/libtorch.hpp"

namespace tavli::train {

/// The SOAP optimiser for one matrix (Vyas et al. 2024, arXiv:2409.11321): Adam, in the basis of
/// the eigenvectors of the gradient's row and column covariances. Our inputs are strongly
/// correlated and our targets nearly free of noise, which is where that pays.
class Soap {
 public:
  Soap(std::int64_t rows, std::int64_t columns)
      : rows_(rows),
        columns_(columns),
        mean_(at::zeros({rows, columns})),
        square_(at::zeros({rows, columns})) {}

  /// The direction to step against, each coordinate of about unit size. `step` counts from 0.
  at::Tensor direction(const at::Tensor& gradient, std::uint64_t step) {
    const bool young = step < kYouth;
    if (young || step % kCovarianceEvery == 0) {
      rows_.covariance.addmm_(gradient, gradient.t(), kCovarianceDecay, 1 - kCovarianceDecay);
      columns_.covariance.addmm_(gradient.t(), gradient, kCovarianceDecay, 1 - kCovarianceDecay);
    }
    if (step % (young ? kYoungBasisEvery : kBasisEvery) == 0) change_basis();

    const at::Tensor rotated = rows_.basis.t().mm(gradient).mm(columns_.basis);
    mean_.lerp_(rotated, 1 - kMeanDecay);
    square_.mul_(kSquareDecay).addcmul_(rotated, rotated, 1 - kSquareDecay);
    const auto count = static_cast<double>(step + 1);
    const double unbias =
        std::sqrt(1 - std::pow(kSquareDecay, count)) / (1 - std::pow(kMeanDecay, count));
    const at::Tensor adam = mean_.div(square_.sqrt().add_(1e-9)).mul_(unbias);
    return rows_.basis.mm(adam).mm(columns_.basis.t());
  }

  /// Everything that a checkpoint must hold, by name. The tensors share this object's memory.
  std::map<std::string, at::Tensor> state() const {
    return {{"mean", mean_},
            {"square", square_},
            {"row_covariance", rows_.covariance},
            {"row_basis", rows_.basis},
            {"column_covariance", columns_.covariance},
            {"column_basis", columns_.basis}};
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

    explicit Axis(std::int64_t size) : covariance(at::zeros({size, size})), basis(at::eye(size)) {}

    /// Takes the covariance's eigenvectors, and returns the old basis in terms of them.
    at::Tensor renew() {
      // Inputs that are never on leave it singular; the ridge keeps the solver converging.
      const at::Tensor scaled = covariance / (covariance.trace() + 1e-30);
      const at::Tensor vectors =
          std::get<1>(at::linalg_eigh(scaled + 1e-7 * at::eye(scaled.size(0))));
      at::Tensor turn = vectors.t().mm(basis);
      basis.copy_(vectors);
      return turn;
    }
  };

  /// Carries both of Adam's moments over, the second as if its coordinates were independent.
  void change_basis() {
    const at::Tensor left = rows_.renew();
    const at::Tensor right = columns_.renew().t();
    mean_.copy_(left.mm(mean_).mm(right));
    square_.copy_(left.square().mm(square_).mm(right.square()));
  }

  Axis rows_;
  Axis columns_;
  at::Tensor mean_;
  at::Tensor square_;
};

}  // namespace tavli::train
