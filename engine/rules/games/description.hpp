#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "engine/rules/chances.hpp"

namespace tavli {

/// The rule on which tables differ.
struct RuleOption {
  std::string_view name;  ///< On the command line and in files.
  std::string_view meaning;
};

constexpr Side side_of(std::initializer_list<std::pair<Point, int>> stacks) {
  Side side;
  for (const auto& [point, checkers] : stacks) side.add(point, checkers);
  return side;
}

/// What there is to say of a game without playing it.
struct Description {
  std::string_view name;   ///< As written in positions and on the command line.
  std::string_view title;  ///< As written in a sentence.
  std::string_view greek_name;
  RuleOption option;
  Side start;
  bool has_bar;
  bool has_pins;  ///< And so mothers, and ties.
  /// How games end for their starter: the built-in model's, by the benchmark `self_play`.
  Chances starter;
};

}  // namespace tavli
