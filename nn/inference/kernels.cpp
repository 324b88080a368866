#include "nn/inference/kernels.hpp"

#include "nn/softmax.hpp"

// Highway includes this file again for each instruction set. Tiles are arrays of vectors, which
// the sets with vectors of unknown size do not allow.
// clang-format off
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/inference/kernels.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>
#include "nn/inference/layers-inl.hpp"
#include "nn/inference/scout-inl.hpp"
#include "nn/inputs/tactics-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {
namespace {

/// The first layer's sums over the board inputs of the position that a thread saw last.
struct BoardSums {
  alignas(64) std::array<std::int16_t, kMaxWidth> sums{};
  Position position;
  std::uint64_t serial = 0;

  HWY_INLINE void move_to(const QuantisedLayers& layers, const Position& next) {
    const QuantisedLayer& layer = layers.hidden.front();
    if (serial != layers.serial) {
      serial = layers.serial;
      position = {};
      std::fill_n(sums.begin(), layer.width, 0);
    }
    update_sums(layer, BoardChanges(position, next), sums.data());
    position = next;
  }
};

/// Takes kCount positions through the layers together.
template <std::size_t kCount>
HWY_NOINLINE void run_group(const QuantisedNetwork& network, const Rules& rules, BoardSums& board,
                            const Position* positions, Chances* chances) {
  alignas(64) Rows<std::int16_t, kCount> sums;
  SparseInputs<kCount> inputs;
  auto& values = inputs.values;
  auto& scales = inputs.scales;
  const QuantisedLayers& layers = network.main;
  const std::span<const QuantisedLayer> hidden = layers.hidden;
  const int tactics = padded(tactical_inputs(network.features));

  scales.fill(1);
  for (std::size_t p = 0; p < kCount; ++p) {
    std::fill_n(values[p].begin(), tactics, 0);
    write_tactics(network.features, rules, positions[p], values[p].data());
  }
  for (std::size_t p = 0; p < kCount; ++p) {
    board.move_to(layers, positions[p]);
    std::copy_n(board.sums.begin(), hidden[0].width, sums[p].begin());
  }
  inputs.index(tactics);
  multiply(hidden[0], board_inputs(network.game), inputs, sums);
  for (std::size_t i = 1; i < hidden.size(); ++i) {
    for (std::size_t p = 0; p < kCount; ++p) {
      scales[p] = pass_on(hidden[i - 1], sums[p].data(), scales[p], values[p].data());
    }
    inputs.index(hidden[i - 1].width);
    if (!hidden[i].rows) break;  // It is the narrow one, which follows.
    for (auto& row : sums) std::fill_n(row.begin(), hidden[i].width, 0);
    multiply(hidden[i], 0, inputs, sums);
  }
  std::array<Logits, kCount> logits;
  const auto finish = [&](const auto& last) HWY_ATTR {
    for (std::size_t p = 0; p < kCount; ++p) logits[p] = outputs(layers, last[p].data(), scales[p]);
  };
  layers.narrow_rows ? finish(multiply_narrow(layers, inputs)) : finish(sums);
  for (std::size_t p = 0; p < kCount; ++p) {
    chances[p] = softmax(logits[p], possible_outcomes(network.game, positions[p]));
  }
}

void main_kernel(const QuantisedNetwork& network, const Rules& rules,
                 std::span<const Position> positions, std::span<Chances> chances) {
  constexpr std::size_t kGroup = 4;
  thread_local BoardSums board;
  std::size_t first = 0;
  for (; first + kGroup <= positions.size(); first += kGroup) {
    run_group<kGroup>(network, rules, board, &positions[first], &chances[first]);
  }
  for (; first < positions.size(); ++first) {
    run_group<1>(network, rules, board, &positions[first], &chances[first]);
  }
}

void scout_kernel(const QuantisedNetwork& network, std::span<const Position> positions,
                  std::span<float> scores) {
  write_scores(network.scout, positions, scores);
}

Tactics tactics_kernel(const Rules& rules, const Position& position) {
  Tactics tactics{};
  write_tactics(FeatureVersion::kNewest, rules, position, tactics.data());
  return tactics;
}

std::int64_t target_kernel() {
  return HWY_TARGET;
}

}  // namespace
}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tavli::nn {

HWY_EXPORT(main_kernel);
HWY_EXPORT(scout_kernel);
HWY_EXPORT(tactics_kernel);
HWY_EXPORT(target_kernel);

void run_main(const QuantisedNetwork& network, const Rules& rules,
              std::span<const Position> positions, std::span<Chances> chances) {
  HWY_DYNAMIC_DISPATCH(main_kernel)(network, rules, positions, chances);
}

void run_scout(const QuantisedNetwork& network, std::span<const Position> positions,
               std::span<float> scores) {
  HWY_DYNAMIC_DISPATCH(scout_kernel)(network, positions, scores);
}

Tactics find_tactics(const Rules& rules, const Position& position) {
  return HWY_DYNAMIC_DISPATCH(tactics_kernel)(rules, position);
}

std::string_view vector_target() {
  return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target_kernel)());
}

std::vector<std::int64_t> runnable_targets() {
  return hwy::SupportedAndGeneratedTargets();
}

}  // namespace tavli::nn
#endif
