#include "nn/inference/quantised.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "nn/inputs/features.hpp"
#include "nn/network.hpp"

namespace tavli::nn {
namespace {

using Eigen::ArrayXf;
using Eigen::MatrixXf;

template <class T>
AlignedArray<T> filled(std::size_t count, T value = 0) {
  AlignedArray<T> array = hwy::AllocateAligned<T>(count);
  if (!array) throw std::bad_alloc();
  std::fill_n(array.get(), count, value);
  return array;
}

/// For each unit, the most that one side's 15 checkers can add to it: a knapsack over the Points.
ArrayXf most_from_checkers(const MatrixXf& steps, int side) {
  // Column n: the most from at most n checkers on the Points seen so far.
  Eigen::ArrayXXf most = Eigen::ArrayXXf::Zero(steps.rows(), kCheckers + 1);
  Eigen::ArrayXXf stack = most;
  for (Point point = kOff; point <= kBar; ++point) {
    for (int n = 1; n <= kCheckers; ++n) {
      stack.col(n) = stack.col(n - 1) + steps.col(checker_input(side, point, n - 1)).array();
    }
    for (int n = kCheckers; n > 0; --n) {
      for (int here = 1; here <= n; ++here) {
        most.col(n) = most.col(n).max(most.col(n - here) + stack.col(here));
      }
    }
  }
  return most.col(kCheckers);
}

/// For each unit, a bound on its sum in any position. Inputs other than checkers are at most 1.
ArrayXf greatest_sums(const MatrixXf& steps) {
  const auto others = steps.rightCols(steps.cols() - 2 * kCheckerInputs).array();
  return most_from_checkers(steps, 0) + most_from_checkers(steps, 1) +
         others.max(0.0F).rowwise().sum();
}

/// Rounds each unit's weights so that `range` becomes `full_scale`.
QuantisedLayer round_layer(const MatrixXf& weights, const Eigen::VectorXf& bias,
                           const ArrayXf& range, float full_scale) {
  const int width = padded(static_cast<int>(weights.rows()));
  const ArrayXf scale = range.max(1e-20F) / full_scale;
  QuantisedLayer layer{width, filled<std::int16_t>(width * weights.cols()), filled<float>(width),
                       filled<float>(width)};
  Eigen::Map<Eigen::ArrayXX<std::int16_t>> rows(layer.rows.get(), width, weights.cols());
  rows.topRows(weights.rows()) = (weights.array().colwise() / scale).rint().cast<std::int16_t>();
  std::ranges::copy(scale, layer.scale.get());
  std::ranges::copy(bias, layer.bias.get());
  return layer;
}

QuantisedLayer quantise_first(const Layer& layer, Game game) {
  MatrixXf steps = layer.weights;
  for (int input = 0; input < board_inputs(game); ++input) steps.col(input) *= board_step(input);
  const ArrayXf range =
      greatest_sums(steps).max(greatest_sums(-steps)).max(steps.array().abs().rowwise().maxCoeff());
  return round_layer(steps, layer.bias, range, 32000);
}

QuantisedLayer quantise_hidden(const Layer& layer) {
  QuantisedLayer rounded =
      round_layer(layer.weights, layer.bias, layer.weights.rowwise().norm().array(), 32767);
  for (float& scale : std::span(rounded.scale.get(), rounded.width))
    scale *= 0x1p15F;  // The kernel's products drop 15 bits.
  return rounded;
}

/// Makes `layer` the last hidden one, with its weights left in floats.
void add_narrow(const Layer& layer, QuantisedLayers& layers) {
  layers.hidden.push_back(
      {kWidthStep, {}, filled<float>(kWidthStep, 1), filled<float>(kWidthStep)});
  std::ranges::copy(layer.bias, layers.hidden.back().bias.get());
  layers.narrow_rows = filled<float>(kWidthStep * layer.inputs());
  Eigen::Map<MatrixXf>(layers.narrow_rows.get(), kWidthStep, layer.inputs())
      .topRows(layer.outputs()) = layer.weights;
}

QuantisedLayers quantise_layers(const Layers& layers, Game game) {
  static std::atomic<std::uint64_t> serials{0};
  QuantisedLayers result;
  result.serial = ++serials;
  result.hidden.push_back(quantise_first(layers.front(), game));
  for (std::size_t i = 1; i + 1 < layers.size(); ++i) {
    if (i + 2 == layers.size() && layers[i].outputs() <= kWidthStep) {
      add_narrow(layers[i], result);
    } else {
      result.hidden.push_back(quantise_hidden(layers[i]));
    }
  }
  const Layer& last = layers.back();
  const int width = result.hidden.back().width;
  result.output_rows = filled<float>(width * last.outputs());
  Eigen::Map<MatrixXf>(result.output_rows.get(), width, last.outputs()).topRows(last.inputs()) =
      last.weights.transpose();
  result.output_bias.assign(last.bias.begin(), last.bias.end());
  return result;
}

}  // namespace

QuantisedNetwork quantise(const Network& network) {
  return {network.game, network.features, quantise_layers(network.main, network.game),
          quantise_layers(network.scout, network.game)};
}

}  // namespace tavli::nn
