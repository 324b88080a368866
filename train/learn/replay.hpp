#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "engine/support/random.hpp"
#include "nn/files/safetensors.hpp"
#include "train/play/sample.hpp"

namespace tavli::train {

/// Samples to learn from together. The two of a duel stand side by side.
using Lessons = std::vector<const Sample*>;

/// The most recent samples, from which batches are drawn. A copy shares them, so it is cheap.
class Replay {
 public:
  std::size_t size() const { return end_ - begin_; }

  /// Adds the samples of one or more whole games. It copies them because each thread has a heap of
  /// its own: what restored samples free on this one, those that play could not use.
  void add(const Samples& samples);

  /// Forgets all but the newest.
  void keep(std::size_t newest);

  /// `count` samples at random from the `newest`, or one more so as not to part a duel. The replay
  /// must not be empty.
  Lessons draw(Random random, std::size_t newest, std::size_t count) const;

  void store(nn::TensorFile& file) const;
  void restore(Game game, const nn::TensorFile& file);

 private:
  // Samples are numbered from the first that was ever added.
  std::deque<std::shared_ptr<const Samples>> blocks_;
  std::deque<std::uint64_t> block_ends_;
  std::uint64_t begin_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace tavli::train
