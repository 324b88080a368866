#include "nn/network.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "nn/softmax.hpp"

namespace tavli::nn {
namespace {

Layers random_layers(int inputs, std::vector<int> widths, int outputs, Random random) {
  widths.push_back(outputs);
  Layers layers;
  for (const int width : widths) {
    const double limit = std::sqrt(3.0 / inputs);
    Layer layer{Eigen::MatrixXf(width, inputs), Eigen::VectorXf::Zero(width)};
    for (float& weight : layer.weights.reshaped()) weight = limit * (2 * random.uniform() - 1);
    layers.push_back(std::move(layer));
    inputs = width;
  }
  layers.back().weights *= 0.1F;  // An untrained network should have no strong opinions.
  return layers;
}

/// A new unit is an old one with its random weights added, so it is as large and as seldom on.
void copy_into(const Layers& narrow, Layers& wide) {
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    const Layer& old = narrow[i];
    wide[i].weights.topRows(old.outputs()).setZero();
    for (int unit = 0; unit < wide[i].outputs(); ++unit) {
      wide[i].weights.row(unit).head(old.inputs()) += old.weights.row(unit % old.outputs());
      wide[i].bias[unit] = old.bias[unit % old.outputs()];
    }
  }
}

/// The same function with one more hidden layer: a unit for each output, and one for its negative.
Layers deepened(Layers layers) {
  const int outputs = layers.back().outputs();
  Eigen::MatrixXf split(2 * outputs, outputs);
  split << Eigen::MatrixXf::Identity(outputs, outputs),
      -Eigen::MatrixXf::Identity(outputs, outputs);
  layers.back() = {split * layers.back().weights, split * layers.back().bias};
  layers.push_back({split.transpose(), Eigen::VectorXf::Zero(outputs)});
  return layers;
}

}  // namespace

Shape Network::shape() const {
  Shape shape{{}, scout.front().outputs()};
  for (std::size_t i = 0; i + 1 < main.size(); ++i) shape.hidden.push_back(main[i].outputs());
  return shape;
}

std::size_t Network::weight_count() const {
  std::size_t count = 0;
  for (const Layers* layers : {&main, &scout}) {
    for (const Layer& layer : *layers) count += layer.weights.size() + layer.bias.size();
  }
  return count;
}

bool Network::is_sound() const {
  const auto sound = [](const Layer& layer) {
    return (layer.weights.array().abs() < kMaxWeight).all() &&
           (layer.bias.array().abs() < kMaxWeight).all();
  };
  return std::ranges::all_of(main, sound) && std::ranges::all_of(scout, sound);
}

Network random_network(Game game, const Shape& shape, Random random) {
  const int inputs = input_count(game, FeatureVersion::kNewest);
  return {game, FeatureVersion::kNewest,
          random_layers(inputs, shape.hidden, kOutcomeCount, random.stream(0)),
          random_layers(board_inputs(game), {shape.scout}, 1, random.stream(1))};
}

bool can_grow(const Shape& from, const Shape& to) {
  Shape least = from;
  least.hidden.resize(std::max(from.hidden.size(), to.hidden.size()), 2 * kOutcomeCount);
  return widest_of(least, to) == to;
}

Network grown(const Network& network, const Shape& shape, Random random) {
  if (!can_grow(network.shape(), shape)) throw std::logic_error("a network cannot shrink");
  Network narrow = network;
  while (narrow.main.size() <= shape.hidden.size()) narrow.main = deepened(narrow.main);
  Network wide = random_network(network.game, shape, random);
  copy_into(narrow.main, wide.main);
  copy_into(network.scout, wide.scout);
  return wide;
}

Eigen::VectorXf forward(const Layers& layers, Eigen::VectorXf inputs) {
  for (const Layer& layer : layers) {
    inputs = layer.weights * inputs + layer.bias;
    if (&layer != &layers.back()) inputs = inputs.cwiseMax(0.0F);
  }
  return inputs;
}

Chances reference_chances(const Network& network, const Rules& rules, const Position& position) {
  Eigen::VectorXf inputs(network.main.front().inputs());
  encode(rules, position, {inputs.data(), static_cast<std::size_t>(inputs.size())});
  const Eigen::VectorXf outputs = forward(network.main, inputs);
  Logits logits;
  std::ranges::copy(outputs, logits.begin());
  return softmax(logits, possible_outcomes(network.game, position));
}

}  // namespace tavli::nn
