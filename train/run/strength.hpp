#pragma once

#include <cstdint>
#include <string>

#include "engine/support/duration.hpp"
#include "engine/support/thread_pool.hpp"
#include "eval/players/player.hpp"
#include "eval/statistics/per_game.hpp"
#include "nn/network.hpp"
#include "train/recipe.hpp"

namespace tavli::train {

/// A model's luck-adjusted points a game at 0 ply against some opponent.
struct Strength {
  eval::Estimate points;
  std::int64_t games = 0;
};

/// A fixed opponent. Every match against it has the same dice.
class Yardstick {
 public:
  /// Throws InputError if there is no such player, or it cannot play the game.
  Yardstick(const std::string& player, const Recipe& recipe);

  const eval::Entrant& opponent() const { return opponent_; }

  /// Plays for about this long. Throws eval::Fault if the opponent fails.
  Strength measure(const nn::Network& network, ThreadPool& pool, Seconds time) const;

 private:
  eval::Entrant opponent_;
  Rules rules_;
  std::uint64_t seed_;
};

}  // namespace tavli::train
