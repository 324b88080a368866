#include "eval/analysis/position_kind.hpp"

namespace tavli::eval {
namespace {

/// Whether the side on roll must pass five closed points in a row.
bool is_primed(Game game, const Position& position) {
  PointSet run =
      closed_points(game, position) & PointSet::between(0, position.us.occupied().highest());
  for (int length = 1; length < 5; ++length) run = run & run.down(1);
  return run.any();
}

}  // namespace

std::string_view position_kind(Game game, const Position& position) {
  const auto& [us, them] = position;
  const bool contact = has_contact(game, position);
  if (us.all_home() && us.pinned().empty()) return contact ? "bear-off with contact" : "bear-off";
  if (!contact) return "race";
  // About three turns each.
  constexpr int kOpeningPips = 25;
  const int start = description_of(game).start.pips();
  if (std::min(us.pips(), them.pips()) > start - kOpeningPips &&
      std::max(us.pips(), them.pips()) <= start) {
    return "opening";
  }
  if (is_primed(game, position)) return "behind a prime";
  if (is_primed(game, position.flipped())) return "holding a prime";
  if (us.count(kBar) > 0) return "on the bar";
  if (us.pinned().any()) return them.pinned().any() ? "pins on both sides" : "pinned";
  return them.pinned().any() ? "holding a pin" : "middle game";
}

}  // namespace tavli::eval
