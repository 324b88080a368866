#include "nn/features.hpp"

#include "nn/inference/kernels.hpp"

namespace tavli::nn {

void encode_board(const Position& position, std::span<float> inputs) {
  std::ranges::fill(inputs, 0.0F);
  for (const int index : {0, 1}) {
    const Side& side = index == 0 ? position.us : position.them;
    for (const Point point : side.occupied() | PointSet::of(kOff)) {
      for (int nth = 0; nth < side.count(point); ++nth) {
        const int input = checker_input(index, point, nth);
        inputs[input] += board_step(input);
      }
    }
    for (const Point point : side.pinned()) inputs[pin_input(index, point)] = 1;
  }
}

void encode(const Rules& rules, const Position& position, std::span<float> inputs) {
  const int board = board_inputs(rules.game);
  encode_board(position, inputs.first(board));
  const Tactics tactics = find_tactics(rules, position);
  for (std::size_t i = board; i < inputs.size(); ++i) inputs[i] = tactics[i - board] * kTacticUnit;
}

}  // namespace tavli::nn
