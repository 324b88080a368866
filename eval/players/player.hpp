#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/rules/dice.hpp"
#include "engine/rules/stakes.hpp"
#include "engine/support/duration.hpp"

namespace tavli::eval {

/// Another program has exited, stayed silent, talked nonsense or played illegally.
/// The message goes on from the player's name: "exited with status 3".
class PlayerError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Picks plays, on one thread and in one game at a time. Its methods may throw PlayerError.
class Player {
 public:
  virtual ~Player() = default;

  /// `random` is all the chance that the player may use in this game.
  virtual void begin_game(const Rules& rules, const Stakes& stakes, Random random) = 0;

  /// The position that its play leads to.
  virtual Position choose(const Position& position, Dice dice) = 0;
};

/// One who takes part in a contest. Each thread makes its own Player of it.
struct Entrant {
  std::string name;
  /// All that decides its play, such as "model 3fa1… at 2 ply". A resumed match compares this.
  std::string identity;
  std::vector<Game> games;  ///< Those that it can play.
  /// It does not know the ban on hit and run.
  bool knows_only_backgammon = false;
  std::function<std::unique_ptr<Player>()> make_player;
  /// Of another program: what it says of itself, and the checksum of its files.
  std::string fingerprint{};
  std::optional<Seconds> movetime{};
};

}  // namespace tavli::eval
