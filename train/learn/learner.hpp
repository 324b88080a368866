#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>

#include "nn/files/safetensors.hpp"
#include "nn/network.hpp"
#include "train/cost.hpp"
#include "train/learn/replay.hpp"
#include "train/run/metrics.hpp"

namespace tavli::train {

/// A loss, a gradient or a weight is no longer finite.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// See Recipe.
struct StepSettings {
  double rate = 0;
  double weight_decay = 0;
  double density = 1;
  std::size_t batch = 1;
};

/// Gives about `count` samples for one part of a batch. Several threads call it at once.
using LessonSource = std::function<Lessons(std::size_t part, std::size_t count)>;

/// Fits both networks to samples, with LibTorch, whose headers stay behind this one. Its work is
/// cut into pieces by size alone and summed in order, so threads do not change a bit of the result.
class Learner {
 public:
  explicit Learner(const nn::Network& start);
  Learner(Learner&&) noexcept;
  Learner& operator=(Learner&&) noexcept;
  ~Learner();

  /// One step of the optimiser. Throws Diverged.
  Losses learn(const LessonSource& source, const StepSettings& settings, ThreadPool& pool,
               CostMeter& meter);

  /// A running average of the recent weights. It is steadier than the latest, and is what plays.
  nn::Network network() const;
  nn::Shape shape() const;

  /// LibTorch's own forward pass with those weights, to test the others against.
  Chances chances(const Rules& rules, const Position& position) const;

  void store(nn::TensorFile& file) const;
  /// The learner must have been made from the network that `network()` gave when it was stored.
  void restore(const nn::TensorFile& file);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tavli::train
