#include "nn/inputs/features.hpp"

#include "nn/inference/kernels.hpp"

namespace tavli::nn {

void encode_board(const Position& position, std::span<float> inputs) {
  std::ranges::fill(inputs, 0.0F);
  for_each_board_input(position, [&](int input, float value) { inputs[input] = value; });
}

void encode(const Rules& rules, const Position& position, std::span<float> inputs) {
  const int board = board_inputs(rules.game);
  encode_board(position, inputs.first(board));
  const Tactics tactics = find_tactics(rules, position);
  for (std::size_t i = board; i < inputs.size(); ++i) inputs[i] = tactics[i - board] * kTacticUnit;
}

}  // namespace tavli::nn
