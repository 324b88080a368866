#pragma once

#include <array>
#include <string_view>

namespace tavli {

enum class Game { kPortes, kPlakoto };
inline constexpr std::array kGames = {Game::kPortes, Game::kPlakoto};

/// As written in positions and on the command line.
constexpr std::string_view name_of(Game game) {
  return game == Game::kPortes ? "portes" : "plakoto";
}

/// As written in a sentence.
constexpr std::string_view title_of(Game game) {
  return game == Game::kPortes ? "Portes" : "Plakoto";
}

/// What the starter plays after the opening throw.
enum class Opening {
  kReroll,  ///< A fresh roll, which can be a double.
  kShared,  ///< The two dice just thrown, as in backgammon.
};

/// A game and the table's choice of rules. An option of the other game has no effect.
struct Rules {
  Game game = Game::kPortes;
  bool hit_and_run = false;      ///< Portes: a checker that hits at home may move on.
  bool bear_off_pinned = false;  ///< Plakoto: a checker pinned at home counts as home.
  Opening opening = Opening::kReroll;

  /// Whether the option that belongs to this game is on.
  constexpr bool option_is_on() const {
    return game == Game::kPortes ? hit_and_run : bear_off_pinned;
  }

  /// The same table's rules for another game.
  constexpr Rules for_game(Game other) const {
    Rules rules = *this;
    rules.game = other;
    return rules;
  }

  friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

}  // namespace tavli
