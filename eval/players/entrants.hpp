#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/evaluator.hpp"
#include "engine/search/search.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

/// One evaluator for each of some games.
using Evaluators = std::vector<SharedEvaluator>;

/// The one for this game, which must be among them.
const Evaluator& evaluator_for(const Evaluators& evaluators, Game game);

/// What making players needs from outside.
struct PlayerContext {
  /// Opens `builtin`, a model file or a training folder. Throws InputError.
  std::function<Evaluators(const std::string& source)> open_models;
  /// How long another program may take for an answer.
  Seconds timeout{30};
  /// For the players that give neither a ply nor a time of their own.
  std::optional<Seconds> movetime{};
  /// Whether a model that does not say plays for the match, and not for points.
  bool for_match = false;
};

/// Reads `SOURCE[,ply=N][,movetime=T][,for=match|points][,name=TEXT]`. Throws InputError. Starts no
/// program.
Entrant parse_entrant(std::string_view text, const PlayerContext& context);

/// A player that searches with these evaluators. Unless it is `for_match`, it ignores the score.
Entrant search_entrant(std::string name, Evaluators evaluators, const Limits& limits,
                       bool for_match = false);

/// An identity without its models for other games than these.
std::string identity_in(std::string identity, std::span<const Game> games);

/// Throws InputError if the entrant cannot play under these rules.
void check_can_play(const Entrant& entrant, const Rules& rules);

/// Numbers the later of any entrants that share a name.
void make_names_distinct(std::vector<Entrant>& entrants);

}  // namespace tavli::eval
