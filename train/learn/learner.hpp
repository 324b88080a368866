#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>

#include "nn/files/safetensors.hpp"
#include "nn/network.hpp"
#include "train/play/sample.hpp"

namespace tavli::train {

/// A loss, a gradient or a weight is no longer finite.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Losses {
  double main = 0;   ///< The Kullback–Leibler divergence of the chances from their targets.
  double scout = 0;  ///< The same for the scout's preference between two plays.
};

/// See Recipe.
struct StepSettings {
  double rate = 0;
  double weight_decay = 0;
  double density = 1;
};

/// Fits both networks to samples, with LibTorch, whose headers stay behind this one.
/// It uses the calling thread alone, so its results are repeatable to the bit.
class Learner {
 public:
  explicit Learner(const nn::Network& start);
  Learner(Learner&&) noexcept;
  ~Learner();

  /// One step of the optimiser. Throws Diverged.
  Losses learn(std::span<const Sample> batch, const StepSettings& settings);

  std::uint64_t steps() const;

  /// A running average of the recent weights. It is steadier than the latest, and is what plays.
  nn::Network network() const;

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
