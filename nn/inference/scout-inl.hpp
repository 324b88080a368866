// The scout's arithmetic. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_SCOUT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_SCOUT_INL
#undef TAVLI_SCOUT_INL
#else
#define TAVLI_SCOUT_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "nn/inference/layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// A position in the order of the scout's places.
struct Places {
  std::array<std::uint64_t, 4> counts{};
  std::uint64_t pins = 0;

  static HWY_INLINE Places of(const Position& position) {
    const auto& [us, them] = position;
    return {{us.counts()[0], us.counts()[1], them.counts()[0], them.counts()[1]},
            us.pinned().bits() | std::uint64_t{them.pinned().bits()} << 32};
  }

  HWY_INLINE std::size_t stack_row(std::size_t place) const {
    return QuantisedScout::stack_row(place, counts[place % 4] >> (place - place % 4) & 15);
  }

  HWY_INLINE std::size_t pin_row(std::size_t pin) const {
    return QuantisedScout::pin_row(pin, pins >> pin & 1);
  }

  /// A bit for each place whose count differs. One loop over them has one branch to mispredict.
  HWY_INLINE std::uint64_t changed_from(const Places& other) const {
    std::uint64_t changed = 0;
    for (std::size_t word = 0; word < counts.size(); ++word) {
      std::uint64_t bits = counts[word] ^ other.counts[word];
      bits |= bits >> 2;
      changed |= ((bits | bits >> 1) & 0x1111111111111111) << word;
    }
    return changed;
  }
};

/// The sum of a tile's units × their weights.
template <class Tile>
HWY_INLINE std::int32_t weigh_units(const Tile& sums, const std::int16_t* weights) {
  const hn::ScalableTag<std::int32_t> tag;
  auto some = hn::Zero(tag);
  auto others = hn::Zero(tag);
#pragma GCC unroll 12
  for (std::size_t v = 0; v < Tile::kSize; ++v) {
    some = hn::ReorderWidenMulAccumulate(tag, hn::Max(sums[v], hn::Zero(ShortTag())),
                                         hn::Load(ShortTag(), weights + v * kShortLanes), some,
                                         others);
  }
  return hn::GetLane(hn::SumOfLanes(tag, some + others));
}

/// The sums stay in registers from each position to the next, which mostly differs in four places.
HWY_INLINE void write_scores(const QuantisedScout& scout, std::span<const Position> positions,
                             std::span<float> scores) {
  std::ranges::fill(scores, scout.output_bias);
  const std::size_t width = scout.width;
  for_each_tile(scout.width, [&](int offset, auto& tile) HWY_ATTR {
    const std::int16_t* rows = scout.rows.get() + offset;
    const auto replace = [&](std::size_t old_row, std::size_t new_row) HWY_ATTR {
      fold_row(tile, rows + old_row * width, [](Shorts a, Shorts b) HWY_ATTR { return a - b; });
      fold_row(tile, rows + new_row * width, [](Shorts a, Shorts b) HWY_ATTR { return a + b; });
    };
    load_tile(tile, scout.bias.get() + offset);
    Places before;
    for (std::size_t p = 0; p < positions.size(); ++p) {
      const Places now = Places::of(positions[p]);
      for (std::uint64_t left = now.changed_from(before); left != 0; left &= left - 1) {
        replace(before.stack_row(std::countr_zero(left)), now.stack_row(std::countr_zero(left)));
      }
      for (std::uint64_t left = now.pins ^ before.pins; left != 0; left &= left - 1) {
        replace(before.pin_row(std::countr_zero(left)), now.pin_row(std::countr_zero(left)));
      }
      scores[p] += scout.output_scale * weigh_units(tile, scout.output_weights.get() + offset);
      before = now;
    }
  });
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
