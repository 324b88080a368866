#include "nn/network.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/error.hpp"
#include "nn/features.hpp"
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

void copy_into(const Layers& narrow, Layers& wide) {
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    const Layer& old = narrow[i];
    wide[i].weights.topRows(old.outputs()).setZero();
    wide[i].weights.topLeftCorner(old.outputs(), old.inputs()) = old.weights;
    wide[i].bias.head(old.outputs()) = old.bias;
  }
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
  return {game, random_layers(input_count(game), shape.hidden, kOutcomeCount, random.stream(0)),
          random_layers(board_inputs(game), {shape.scout}, 1, random.stream(1))};
}

Network widened(const Network& network, const Shape& shape, Random random) {
  const Shape old = network.shape();
  if (!std::ranges::equal(old.hidden, shape.hidden, std::less_equal()) || old.scout > shape.scout) {
    throw InputError(
        "a network of shape {} (scout {}) cannot become {} (scout {}): it can only grow wider",
        format_widths(old.hidden), old.scout, format_widths(shape.hidden), shape.scout);
  }
  Network wide = random_network(network.game, shape, random);
  copy_into(network.main, wide.main);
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
  Eigen::VectorXf inputs(input_count(network.game));
  encode(rules, position, {inputs.data(), static_cast<std::size_t>(inputs.size())});
  const Eigen::VectorXf outputs = forward(network.main, inputs);
  Logits logits;
  std::ranges::copy(outputs, logits.begin());
  return softmax(logits, possible_outcomes(network.game, position));
}

}  // namespace tavli::nn
