#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/evaluator.hpp"
#include "engine/search/search.hpp"
#include "engine/support/files.hpp"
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
  /// For an outside engine that gives neither a ply nor a time. By default it plays as it is.
  std::optional<int> engine_ply{};
  bool gnubg_triples = false;  ///< See GnubgSettings.
  /// Whether `open_models` has a source, even if there is no such file.
  std::function<bool(const std::string& source)> has_copy{};
  Path directory{};  ///< See Launch.
  Path log_prefix{};
};

/// Reads `SOURCE[,ply=N][,movetime=T][,filters=X][,for=match|points][,name=TEXT]`. Throws
/// InputError. An `exec:` engine is started, to ask what it knows.
Entrant parse_entrant(std::string_view text, const PlayerContext& context);

/// What results call a player, by its text. Throws InputError.
std::string player_name(std::string_view text);

/// The command that its text would run, if any.
std::optional<std::string> player_command(std::string_view text);

/// How one of our players searches, beside how far.
struct Manner {
  bool for_match = false;  ///< If not, it ignores the score.
  float filters = 1;       ///< See Pruning::with_filters.
};

/// A player that searches with these evaluators.
Entrant search_entrant(std::string name, Evaluators evaluators, const Limits& limits,
                       Manner manner = {});

/// An identity without its models for other games than these.
std::string identity_in(std::string identity, std::span<const Game> games);

/// The first two games that every entrant can play. If there is none, the contest says who cannot.
std::vector<Game> common_games(const std::vector<Entrant>& entrants);

/// Throws InputError if the entrant cannot play under these rules.
void check_can_play(const Entrant& entrant, const Rules& rules);

}  // namespace tavli::eval
