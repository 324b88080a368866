// The tactical inputs. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_TACTICS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_TACTICS_INL
#undef TAVLI_TACTICS_INL
#else
#define TAVLI_TACTICS_INL
#endif

#include "nn/inputs/fevga-inl.hpp"
#include "nn/inputs/plakoto-inl.hpp"
#include "nn/inputs/portes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// Writes the `tactical_inputs` of an unfinished position over zeros.
HWY_INLINE void write_tactics(FeatureVersion version, const Rules& rules, const Position& position,
                              std::int16_t* tactics) {
  with_game(rules.game, [&](auto game) HWY_ATTR {
    write_tactics(game, version, rules.option_is_on(), position, tactics);
  });
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
