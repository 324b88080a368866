#pragma once

#include "engine/rules/position.hpp"

namespace tavli {

/// What games share in which the sides run opposite ways, and it takes two checkers to hold a
/// point.
struct HeadOn {
  /// The opponent's number for my point.
  static constexpr Point across(Point point) { return 25 - point; }
  static constexpr PointSet across(PointSet points) { return points.reversed(); }

  /// The points where we may not stop: they have two or more there, or are on top of ours.
  static constexpr PointSet closed(const Position& position) {
    return across(position.them.made()) | position.us.pinned();
  }

  /// The points where stopping hits or pins a checker of theirs.
  static constexpr PointSet targets(const Position& position) {
    return across(position.them.singles()) - position.us.pinned();
  }

  static constexpr bool has_contact(const Position& position) {
    return position.us.occupied().highest() >= across(position.them.occupied().highest());
  }
};

}  // namespace tavli
