// The inputs of Portes. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_PORTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_PORTES_INL
#undef TAVLI_PORTES_INL
#else
#define TAVLI_PORTES_INL
#endif

#include "nn/inputs/head_on-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

struct PortesTerms {
  static constexpr int kMostPipsToPass = 200;

  /// What can be played before the back checkers must run.
  static HWY_INLINE void write_timing(const Position& position, std::int16_t* summary) {
    const Side& us = position.us;
    const int back = us.count_above(18);
    summary[kSparePips] = share(us.pips(kHomeEdge) - us.pips(18) - 12 * back, 100);
    summary[kBackCheckers] = share(back, 8);
  }

  /// A hold is an anchor.
  static HWY_INLINE Holdings holdings(const Position& position, PointSet exposed) {
    const Side& us = position.us;
    const PointSet points = us.made() & exposed;
    const PointSet anchors = points & PointSet::between(18, 24);
    return {us.free(), anchors, 2, points - anchors, 2, us.free() | (kBoard - exposed)};
  }
};

HWY_INLINE void write_tactics(Portes /*game*/, FeatureVersion version, bool option,
                              const Position& position, std::int16_t* tactics) {
  write_head_on<PortesTerms>(version, option, position, tactics);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
