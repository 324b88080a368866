#pragma once

#include <optional>

#include "engine/bearoff/bearoff.hpp"
#include "engine/rules/chances.hpp"
#include "engine/rules/position.hpp"

namespace tavli {

/// Whether the game is over, or the bear-off tables have the position. No evaluator is then asked.
constexpr bool is_tabled(const Position& position) {
  return bearoff::covers(position) || outcome_of(position);
}

/// Whether looking ahead can add nothing to that. Only such a position ends a search or a rollout.
constexpr bool is_exact(const Position& position) {
  return bearoff::is_exact(position) || outcome_of(position);
}

/// The chances of the side on roll if `is_tabled`.
inline std::optional<Chances> tabled_chances(const Position& position) {
  if (const std::optional<Outcome> outcome = outcome_of(position)) {
    return Chances::certain(*outcome);
  }
  if (bearoff::covers(position)) return bearoff::chances(position);
  return std::nullopt;
}

}  // namespace tavli
