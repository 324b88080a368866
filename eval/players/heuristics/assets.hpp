#pragma once

#include <algorithm>

#include "engine/rules/games.hpp"

namespace tavli::eval {

/// What the side on roll has, in pips, by one game's rules of thumb. `danger` weighs its blots.
/// Each game defines it in a file of its own.
template <class G>
float assets(const Position& position, float danger);

#define TAVLI_DECLARE(Type, name) \
  template <>                     \
  float assets<Type>(const Position& position, float danger);
TAVLI_GAMES(TAVLI_DECLARE)
#undef TAVLI_DECLARE

/// The part of that which needs no contact.
constexpr float race_assets(const Side& us) {
  return static_cast<float>(4 * us.off() - us.pips()) - 0.2F * us.pips(kHomeEdge);
}

/// Roughly the chance that the opponent reaches a blot, where the sides run opposite ways.
constexpr float exposure(const Position& position, Point blot) {
  const PointSet attackers = HeadOn::across(position.them.free());
  const auto within = [&](int pips) {
    return (attackers & PointSet::between(std::max(blot - pips, 0), blot)).any();
  };
  return within(6) ? 0.4F : within(12) ? 0.12F : 0;
}

}  // namespace tavli::eval
