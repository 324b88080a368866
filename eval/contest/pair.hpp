#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "eval/contest/terms.hpp"
#include "eval/players/entrants.hpp"
#include "eval/records/record.hpp"

namespace tavli::eval {

/// One game, for the player in seat 0.
struct GameResult {
  Outcome outcome = Outcome::kTie;
  double luck = 0;        ///< In points.
  double win_luck = 0;    ///< In the share of games won, a tie counting half.
  double match_luck = 0;  ///< In the chance of winning the match.
};

/// What is kept of a pair: two games, or two matches, with the same dice and the sides swapped.
struct PairResult {
  std::vector<GameResult> games;
  std::array<int, 2> matches_won{};
  std::array<std::int64_t, 2> decisions{};  ///< The turns with more than one legal play.
  std::array<double, 2> seconds{};          ///< Spent on those.
  std::array<std::int64_t, 2> overruns{};   ///< Those that took well over a player's time.
  std::array<std::int64_t, 2> faults{};     ///< The games forfeited.
};

struct PlayedPair {
  PairResult result;
  std::vector<MatchRecord> records;   ///< One for a pair of games, else one for each match.
  std::vector<std::string> forfeits;  ///< Why.
};

/// A player that failed, and where.
class Fault : public std::runtime_error {
 public:
  Fault(std::string name, std::string reason, std::string position_text, std::string dice_text);

  std::string player;
  std::string cause;
  std::string position;
  std::string dice;  ///< Empty if it failed before the first roll.
};

/// An entrant on one thread. Its Player is made when first needed, and kept between games.
struct Contender {
  const Entrant* entrant = nullptr;
  std::unique_ptr<Player> player;
};

/// The game that a pair of games with this index has, before its first turn.
GameRecord first_game(const Terms& terms, std::int64_t index);

/// Plays the pair with this index in its pairing, with dice from `random` alone, and checks every
/// play. `judges` weigh each roll's luck; with none, luck is left at zero. Throws Fault,
/// or Stopped.
PlayedPair play_pair(const Terms& terms, const std::array<Contender*, 2>& seats,
                     const Evaluators& judges, std::int64_t index, Random random,
                     const std::stop_token& stop);

}  // namespace tavli::eval
