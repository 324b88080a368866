#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/search/evaluator.hpp"
#include "train/play/sample.hpp"

namespace tavli::train {

/// What a position's target is made from. Each of the first three is more exact than the last,
/// and dearer.
enum class Targets {
  kSampled,   ///< The best play of the roll that came: plain TD(λ).
  kAveraged,  ///< That less the roll's luck, by a quick look at all 21.
  kSearched,  ///< One ply of search, with duels between close plays.
  kTaught,    ///< The player's own rating, with duels: for another network to copy.
};

/// Those that a user can ask for.
inline constexpr std::array<std::string_view, 3> kTargetsNames{"sampled", "averaged", "searched"};

/// Throws InputError.
Targets parse_targets(std::string_view name);

/// The shortlist of replies for searched targets. A wider one costs more than it gains.
inline constexpr float kSearchedBreadth = 0.6F;

/// All that decides a game of self-play, beside its index and the network.
struct SelfPlay {
  /// A rule option that is set here is on in every game. One that is not is on in half of them,
  /// so that one model serves both kinds of table.
  Rules rules;
  std::uint64_t seed = 0;
  Targets targets = Targets::kSearched;
  double lambda = 0.45;
  double explore = 0.05;        ///< The share of turns in which a worse play is made.
  double varied_starts = 0.35;  ///< The share of games that start from an unusual position.
  double drills = 0.12;         ///< The chance of each drill that may follow a game.
};

enum class Purpose { kWeights, kGames, kBatches, kMeasuring, kVerdict };

/// All of a run's chance comes from its seed and from counters, so it has no state to save.
constexpr Random random_for(std::uint64_t seed, Purpose purpose) {
  return Random(seed).stream(static_cast<std::uint64_t>(purpose));
}

/// Plays the game with this index, up to its end or the bear-off tables, and returns a sample
/// for each turn. The dice and all other chance come from the seed and the index alone.
///
/// A target is TD(λ)'s, built from the end of the game backwards:
///
///     target(s) = expected(s) + λ · (target(s′) − network(s′))
///
/// where s′ is the next position. With sampled targets, expected(s) is network(s′). With averaged
/// ones it is that less the luck of the roll, measured against all 21, and with searched ones it is
/// s at 1 ply. The luck of every later roll cancels out too, so a target looks several turns ahead
/// with almost none of the dice's noise.
///
/// A close decision starts a duel: a rival of the chosen play is played on for two turns with
/// the game's own dice, and each of its positions is a sample too. See Sample::duel.
///
/// Where there are duels, drills may follow the game: a few turns from its late positions with
/// some checkers moved, where the network is far from its search, and from races for the double.
Samples play_game(const SelfPlay& settings, const Evaluator& evaluator, std::uint64_t index);

}  // namespace tavli::train
