#pragma once

#include <string>
#include <vector>

#include <Eigen/Core>

#include "engine/rules/chances.hpp"
#include "engine/support/random.hpp"
#include "nn/inputs/features.hpp"
#include "nn/shape.hpp"

namespace tavli::nn {

/// Training makes no weight near this, and past it the sums of a deep network could overflow.
inline constexpr float kMaxWeight = 1e3F;

struct Layer {
  Eigen::MatrixXf weights;  ///< A column for each input.
  Eigen::VectorXf bias;

  int inputs() const { return static_cast<int>(weights.cols()); }
  int outputs() const { return static_cast<int>(weights.rows()); }
};

/// Fully connected layers, with ReLU between them.
using Layers = std::vector<Layer>;

/// The weights of one game's two networks.
struct Network {
  Game game{};
  FeatureVersion features = FeatureVersion::kNewest;
  /// From all the inputs to a logit for each Outcome.
  Layers main;
  /// From the board inputs, through one small layer, to a score whose differences between the
  /// plays of a roll follow those of the main network's equity. It shortlists plays.
  Layers scout;

  Shape shape() const;
  std::size_t weight_count() const;

  /// Whether every weight is finite and below kMaxWeight.
  bool is_sound() const;
};

Network random_network(Game game, const Shape& shape, Random random);

/// Whether `to` is nowhere narrower, and any further layers have two units for each output.
bool can_grow(const Shape& from, const Shape& to);

/// The same function in a shape that it `can_grow` to, with the newest features. Neither new units
/// nor new features have any say as yet.
Network grown(const Network& network, const Shape& shape, Random random);

/// The plain forward pass in floats, which every vector kernel is tested against.
Eigen::VectorXf forward(const Layers& layers, Eigen::VectorXf inputs);

/// The chances of the side on roll, by `forward`.
Chances reference_chances(const Network& network, const Rules& rules, const Position& position);

}  // namespace tavli::nn
