#pragma once

#include <span>
#include <utility>
#include <vector>

#include "nn/inputs/features.hpp"
#include "train/learn/replay.hpp"
#include "train/learn/sparse_layer.hpp"

// The networks as LibTorch runs them.

namespace tavli::train {

/// A matrix for each layer, with its bias as one more row.
using Weights = std::vector<at::Tensor>;

/// The most board inputs that can be on: every checker, and a pin on each of one side's.
inline constexpr std::size_t kMostBoardInputs = 3 * kCheckers;

/// The sums of the first `depth` layers, before ReLU.
inline std::vector<at::Tensor> forward(const Weights& weights, SparseRows inputs,
                                       std::size_t depth) {
  std::vector sums{SparseLayer::of_inputs(weights.front(), std::move(inputs))};
  for (std::size_t i = 1; i < depth; ++i) {
    sums.push_back(i + 1 < weights.size() ? SparseLayer::of_sums(weights[i], sums.back())
                                          : at::addmm(weights[i].select(0, -1), sums.back().relu(),
                                                      weights[i].slice(0, 0, -1)));
  }
  return sums;
}

inline std::span<float> row_of(const at::Tensor& table, std::size_t row) {
  const auto width = static_cast<std::size_t>(table.size(1));
  return {table.data_ptr<float>() + row * width, width};
}

inline void add_board(const Position& position, SparseRows& inputs) {
  nn::for_each_board_input(position, [&](int input, float value) { inputs.add(input, value); });
}

inline SparseRows inputs_of(const Weights& main, Game game, const Lessons& lessons) {
  const int board = nn::board_inputs(game);
  const int tactics = static_cast<int>(main.front().size(0)) - 1 - board;
  SparseRows inputs(main.front().size(0), lessons.size() * (kMostBoardInputs + tactics + 1));
  for (const Sample* sample : lessons) {
    add_board(sample->position, inputs);
    for (int i = 0; i < tactics; ++i) inputs.add(board + i, sample->tactics[i] * nn::kTacticUnit);
    inputs.end_row();
  }
  return inputs;
}

/// The logarithms of the main network's chances for each sample.
inline at::Tensor run_main(const Weights& main, Game game, const Lessons& lessons) {
  const at::Tensor ruled_out = at::empty({std::ssize(lessons), kOutcomeCount});
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const OutcomeSet possible = possible_outcomes(game, lessons[i]->position);
    const std::span<float> penalties = row_of(ruled_out, i);
    for (int k = 0; k < kOutcomeCount; ++k) penalties[k] = possible[k] ? 0 : -1e4F;
  }
  const at::Tensor logits = forward(main, inputs_of(main, game, lessons), main.size()).back();
  return (logits + ruled_out).log_softmax(1);
}

/// The scout's scores: a row for each sample, of its position and its rival.
inline at::Tensor run_scout(const Weights& scout, const Lessons& lessons) {
  SparseRows inputs(scout.front().size(0), 2 * lessons.size() * (kMostBoardInputs + 1));
  for (const Sample* sample : lessons) {
    for (const Position& position : {sample->position, sample->rival}) {
      add_board(position, inputs);
      inputs.end_row();
    }
  }
  return forward(scout, std::move(inputs), scout.size()).back().view({-1, 2});
}

}  // namespace tavli::train
