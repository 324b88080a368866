#pragma once

#include <cstddef>
#include <span>

#include "engine/support/random.hpp"
#include "nn/files/safetensors.hpp"
#include "train/play/sample.hpp"

namespace tavli::train {

/// The most recent samples, from which batches are drawn.
class Replay {
 public:
  explicit Replay(std::size_t capacity);

  std::size_t size() const { return ring_.size(); }

  /// Pushes out the oldest samples when full.
  void add(std::span<const Sample> samples);

  /// Fills the batch at random from the `newest` samples. The replay must not be empty.
  void draw(Random random, std::size_t newest, std::span<Sample> batch) const;

  /// The file has the samples oldest first, so it can be read into another capacity.
  void store(nn::TensorFile& file) const;
  void restore(const nn::TensorFile& file);

 private:
  const Sample& by_age(std::size_t index) const { return ring_[(oldest_ + index) % ring_.size()]; }

  std::size_t capacity_;
  std::size_t oldest_ = 0;
  Samples ring_;
};

}  // namespace tavli::train
