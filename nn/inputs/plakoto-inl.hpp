// The inputs of Plakoto. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_PLAKOTO_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_PLAKOTO_INL
#undef TAVLI_PLAKOTO_INL
#else
#define TAVLI_PLAKOTO_INL
#endif

#include "nn/inputs/head_on-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

struct PlakotoTerms {
  static constexpr int kMostPipsToPass = 360;

  /// What can be played before the deepest pin must be let go.
  static HWY_INLINE void write_timing(const Position& position, std::int16_t* summary) {
    const auto& [us, them] = position;
    if (them.pinned().empty()) return;
    const Point deepest = Plakoto::across(them.pinned().highest());
    const Point floor = std::max(deepest, kHomeEdge);
    int spare = us.pips(floor);
    for (const Point point : us.pinned()) spare -= std::max(point - floor, 0);
    summary[kSparePips] = share(spare, 200);
    summary[kBackCheckers] = share(us.count_above(deepest), kCheckers);
  }

  /// A hold is a pin.
  static HWY_INLINE Holdings holdings(const Position& position, PointSet exposed) {
    const Side& us = position.us;
    const PointSet pins = Plakoto::across(position.them.pinned());
    const PointSet safe = us.free() | (kBoard - exposed) | Plakoto::targets(position);
    return {us.free(), pins, 1, (us.made() & exposed) - pins, 2, safe};
  }
};

HWY_INLINE void write_tactics(Plakoto /*game*/, FeatureVersion version, bool option,
                              const Position& position, std::int16_t* tactics) {
  write_head_on<PlakotoTerms>(version, option, position, tactics);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
