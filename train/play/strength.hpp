#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/support/duration.hpp"
#include "engine/support/thread_pool.hpp"
#include "eval/players/player.hpp"
#include "eval/statistics/per_game.hpp"
#include "nn/network.hpp"

namespace tavli::train {

/// A model's luck-adjusted points a game against some opponent.
struct Strength {
  eval::Estimate points;
  std::int64_t games = 0;

  static Strength of(const eval::PerGame& pairs) { return {pairs.estimate(), 2 * pairs.pairs()}; }

  // By two standard errors.
  bool is_ahead() const { return points.value > 2 * points.error; }
  bool is_behind() const { return points.value < -2 * points.error; }
};

/// Such as `+0.012 ± 0.003`.
std::string describe(const Strength& strength);

struct MatchTerms {
  Rules rules;
  std::uint64_t seed = 0;
  int ply = 0;  ///< Of the model, and of an opponent that is a network.
  Seconds time{};
  std::int64_t most_games = 0;  ///< 0 for no limit.
};

/// Whom a model is measured against: a network, or any player by its text.
class Opponent {
 public:
  Opponent(std::string name, nn::Network network);

  /// Throws InputError if there is no such player, or it cannot play the game.
  Opponent(const std::string& player, const Rules& rules);

  const std::string& name() const { return name_; }
  const std::optional<nn::Network>& network() const { return network_; }
  /// All that decides its play at 0 ply.
  std::string identity() const { return entrant_at(0).identity; }

  /// The points of `model`. A stop ends the match early. Throws eval::Fault if a player fails.
  eval::PerGame play(const nn::Network& model, const MatchTerms& terms, ThreadPool& pool,
                     const std::stop_token& stop) const;

 private:
  eval::Entrant entrant_at(int ply) const;

  std::string name_;
  std::optional<nn::Network> network_;
  eval::Entrant player_;  // If it is no network.
};

}  // namespace tavli::train
