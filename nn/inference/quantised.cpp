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

/// What a first layer's greatest sum becomes. What is left below 2^15 absorbs rounding.
constexpr float kFullSum = 32000;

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
  const std::size_t stride = width % 256 == 0 ? width + 2 * kWidthStep : width;
  QuantisedLayer layer{width, stride, filled<std::int16_t>(stride * weights.cols()),
                       filled<float>(width), filled<float>(width)};
  Eigen::Map<Eigen::ArrayXX<std::int16_t>> rows(layer.rows.get(), stride, weights.cols());
  rows.topRows(weights.rows()) = (weights.array().colwise() / scale).rint().cast<std::int16_t>();
  std::ranges::copy(scale, layer.scale.get());
  std::ranges::copy(bias, layer.bias.get());
  return layer;
}

/// A first layer's weights, with those of the board for one checker or pin.
MatrixXf steps_of(const Layer& layer, Game game) {
  MatrixXf steps = layer.weights;
  for (int input = 0; input < board_inputs(game); ++input) steps.col(input) *= board_step(input);
  return steps;
}

/// For each unit, a bound on the size of its sum and of each step.
ArrayXf range_of(const MatrixXf& steps) {
  return greatest_sums(steps)
      .max(greatest_sums(-steps))
      .max(steps.array().abs().rowwise().maxCoeff());
}

QuantisedLayer quantise_first(const Layer& layer, Game game) {
  const MatrixXf steps = steps_of(layer, game);
  return round_layer(steps, layer.bias, range_of(steps), kFullSum);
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
      {kWidthStep, 0, {}, filled<float>(kWidthStep, 1), filled<float>(kWidthStep)});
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

QuantisedScout quantise_scout(const Layers& layers, Game game) {
  const MatrixXf steps = steps_of(layers.front(), game);
  const ArrayXf bias = layers.front().bias;
  const ArrayXf scale = (range_of(steps) + bias.abs()).max(1e-20F) / kFullSum;
  const ArrayXf output = layers.back().weights.row(0).transpose().array() * scale;
  const int width = padded(layers.front().outputs());
  QuantisedScout scout{
      width,
      filled<std::int16_t>(width * QuantisedScout::pin_row(64, 0)),
      filled<std::int16_t>(width),
      filled<std::int16_t>(width),
      std::max({output.abs().sum() / (2 * kFullSum), output.abs().maxCoeff() / kFullSum, 1e-30F}),
      layers.back().bias[0]};
  const auto round_into = [](std::int16_t* row, const ArrayXf& values) {
    Eigen::Map<Eigen::ArrayX<std::int16_t>>(row, values.size()) =
        values.rint().cast<std::int16_t>();
  };
  round_into(scout.bias.get(), bias / scale);
  round_into(scout.output_weights.get(), output / scout.output_scale);
  for (const int side : {0, 1}) {
    for (Point point = kOff; point <= kBar; ++point) {
      const std::size_t place = QuantisedScout::place_of(side, point);
      ArrayXf stack = ArrayXf::Zero(scale.size());
      for (int checkers = 1; checkers <= kCheckers; ++checkers) {
        stack += steps.col(checker_input(side, point, checkers - 1)).array() / scale;
        round_into(&scout.rows[QuantisedScout::stack_row(place, checkers) * width], stack);
      }
      if (!description_of(game).has_pins || !kBoard.contains(point)) continue;
      round_into(&scout.rows[QuantisedScout::pin_row(32 * side + point, 1) * width],
                 steps.col(pin_input(side, point)).array() / scale);
    }
  }
  return scout;
}

}  // namespace

QuantisedNetwork quantise(const Network& network) {
  return {network.game, network.features, quantise_layers(network.main, network.game),
          quantise_scout(network.scout, network.game)};
}

}  // namespace tavli::nn
