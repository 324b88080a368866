#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include "engine/rules/position.hpp"

namespace tavli {

/// How a game ends for one side. The order is that of a network's outputs.
enum class Outcome { kWin1, kWin2, kLose1, kLose2, kTie };
inline constexpr int kOutcomeCount = 5;
inline constexpr std::array kOutcomes = {Outcome::kWin1, Outcome::kWin2, Outcome::kLose1,
                                         Outcome::kLose2, Outcome::kTie};

constexpr int index_of(Outcome outcome) {
  return static_cast<int>(outcome);
}

constexpr int points_of(Outcome outcome) {
  return std::array{1, 2, -1, -2, 0}[index_of(outcome)];
}

constexpr std::string_view name_of(Outcome outcome) {
  return std::array{"win1", "win2", "lose1", "lose2", "tie"}[index_of(outcome)];
}

/// The same ending for the other side.
constexpr Outcome flipped(Outcome outcome) {
  return outcome == Outcome::kTie ? outcome : static_cast<Outcome>(index_of(outcome) ^ 2);
}

/// How the game has ended for the side on roll, or nothing while it goes on. A game without pins
/// has no mothers to lose, so this needs no Game.
constexpr std::optional<Outcome> outcome_of(const Position& position) {
  const auto& [us, them] = position;
  if (them.occupied().empty()) return us.off() > 0 ? Outcome::kLose1 : Outcome::kLose2;
  if (us.occupied().empty()) return them.off() > 0 ? Outcome::kWin1 : Outcome::kWin2;
  if (!(us.pinned() | them.pinned()).contains(kMotherPoint)) return std::nullopt;
  if ((us.pinned() & them.pinned()).contains(kMotherPoint)) return Outcome::kTie;
  if (!them.occupied().contains(kMotherPoint)) return Outcome::kLose2;
  if (!us.occupied().contains(kMotherPoint)) return Outcome::kWin2;
  return std::nullopt;
}

/// One bit an Outcome, at its `index_of`.
using OutcomeSet = std::bitset<kOutcomeCount>;

constexpr OutcomeSet outcome_set(bool win1, bool win2, bool lose1, bool lose2, bool tie) {
  return {static_cast<unsigned>(win1 | win2 << 1 | lose1 << 2 | lose2 << 3 | tie << 4)};
}

/// The outcomes that counting leaves open to the side on roll, once there is no contact.
OutcomeSet race_outcomes(const Position& position);

}  // namespace tavli
