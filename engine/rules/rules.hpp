#pragma once

#include "engine/rules/game.hpp"

namespace tavli {

/// What the starter plays after the opening throw.
enum class Opening {
  kReroll,  ///< A fresh roll, which can be a double.
  kShared,  ///< The two dice just thrown, as in backgammon.
};

/// A game and the table's choice of rules.
struct Rules {
  Game game = kGames.front();
  ByGame<bool> options{};  ///< Each game has one. Those of the other games have no effect.
  Opening opening = Opening::kReroll;

  /// A game with its own option on or off.
  static constexpr Rules of(Game game, bool option) {
    Rules rules{game};
    rules.options[game] = option;
    return rules;
  }

  constexpr bool option_is_on() const { return options[game]; }

  /// The same table's rules for another game.
  constexpr Rules for_game(Game other) const { return {other, options, opening}; }

  friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

/// The checker play of international backgammon, which is all that its programs and IDs know.
inline constexpr Rules kBackgammon = Rules::of(Game::kPortes, true);

}  // namespace tavli
