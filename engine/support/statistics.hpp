#pragma once

#include <cmath>
#include <cstdint>

namespace tavli {

/// The mean and spread of a stream of numbers, in constant memory (Welford, 1962).
class RunningMean {
 public:
  void add(double value) {
    const double step = value - mean_;
    mean_ += step / static_cast<double>(++count_);
    squares_ += step * (value - mean_);
  }

  std::int64_t count() const { return count_; }
  double mean() const { return mean_; }

  /// The sample variance; 0 until there are two numbers.
  double variance() const { return count_ > 1 ? squares_ / static_cast<double>(count_ - 1) : 0; }

  double standard_error() const {
    return count_ > 1 ? std::sqrt(variance() / static_cast<double>(count_)) : 0;
  }

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace tavli
