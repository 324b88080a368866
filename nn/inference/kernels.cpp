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

/// Positions go through the layers this many at a time.
constexpr std::size_t kGroup = 8;

void run_group(const QuantisedNetwork& network, const Rules& rules,
               std::span<const Position> positions, Chances* chances) {
  thread_local BoardSums board;
  alignas(64) std::array<std::int16_t, kGroup * kMaxWidth> sums;
  alignas(64) std::array<std::int16_t, kGroup * kMaxWidth> values;
  std::array<std::uint16_t, kGroup * kMaxWidth> nonzero;
  std::array<SparseInputs, kGroup> inputs;
  const QuantisedLayers& layers = network.main;
  const std::span<const QuantisedLayer> hidden = layers.hidden;
  const int tactics = padded(tactical_inputs(network.features));
  std::size_t stride = tactics;
  for (const QuantisedLayer& layer : hidden) stride = std::max<std::size_t>(stride, layer.width);
  const std::size_t count = positions.size();

  for (std::size_t p = 0; p < count; ++p) {
    inputs[p] = {&values[p * stride], &nonzero[p * stride]};
    std::fill_n(inputs[p].values, tactics, 0);
    write_tactics(network.features, rules, positions[p], inputs[p].values);
  }
  for (std::size_t p = 0; p < count; ++p) inputs[p].index(tactics);
  for (std::size_t p = 0; p < count; ++p) {
    board.move_to(layers, positions[p]);
    std::copy_n(board.sums.begin(), hidden[0].width, &sums[p * stride]);
  }
  multiply(hidden[0], board_inputs(network.game), {inputs.data(), count}, sums.data(), stride);
  for (std::size_t i = 1; i < hidden.size(); ++i) {
    for (std::size_t p = 0; p < count; ++p) pass_on(hidden[i - 1], &sums[p * stride], inputs[p]);
    for (std::size_t p = 0; p < count; ++p) inputs[p].index(hidden[i - 1].width);
    if (!hidden[i].rows) break;  // It is the narrow one, which follows.
    for (std::size_t p = 0; p < count; ++p) std::fill_n(&sums[p * stride], hidden[i].width, 0);
    multiply(hidden[i], 0, {inputs.data(), count}, sums.data(), stride);
  }
  std::array<Logits, kGroup> logits;
  for (std::size_t p = 0; p < count; ++p) {
    logits[p] = !layers.narrow_rows
                    ? outputs(layers, &sums[p * stride], inputs[p].scale)
                    : outputs(layers, multiply_narrow(layers, inputs[p]).data(), inputs[p].scale);
  }
  for (std::size_t p = 0; p < count; ++p) {
    chances[p] = softmax(logits[p], possible_outcomes(network.game, positions[p]));
  }
}

void main_kernel(const QuantisedNetwork& network, const Rules& rules,
                 std::span<const Position> positions, std::span<Chances> chances) {
  for (std::size_t first = 0; first < positions.size(); first += kGroup) {
    run_group(network, rules, positions.subspan(first, std::min(kGroup, positions.size() - first)),
              &chances[first]);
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
