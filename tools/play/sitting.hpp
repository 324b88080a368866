#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/support/files.hpp"
#include "eval/records/match_state.hpp"
#include "tools/play/level.hpp"

namespace tavli::tools {

inline constexpr eval::Seat kPerson = 0;
inline constexpr eval::Seat kEngine = 1;

/// A person's game or match against the engine: all that must be saved to go on with it.
/// The dice follow from the seed and the turn, so neither undoing nor resuming changes them.
struct Sitting {
  Rules rules;
  std::vector<Game> games;
  std::uint64_t seed = 0;
  Level level = Level::kExpert;
  bool own_dice = false;  ///< They are typed in from a real board.
  bool tutor = false;
  eval::MatchRecord record{{"You", "tavli"}, 0, {}};

  eval::GameRecord& game() { return record.games.back(); }
  const eval::GameRecord& game() const { return record.games.back(); }

  /// After the games that are finished.
  eval::MatchState state() const;
  bool is_over() const;

  /// Begins the next game, unless one is under way.
  void ensure_game();

  /// The dice of the opening throw, the person's first. They differ.
  std::array<int, 2> opening_throw() const;
  /// Who is on roll. Nothing if an opening throw must decide.
  std::optional<eval::Seat> seat_on_roll() const;
  Dice dice() const;
  /// Chance for the engine's use in this turn.
  Random turn_random() const;

  /// Takes back the person's last choice and all that followed; with own dice, the last turn.
  /// False if this game has none.
  bool undo();

  /// The file is a `.mat` record, with the rest in its comments.
  void save(const Path& path) const;
  /// Throws InputError.
  static Sitting load(const Path& path);
};

}  // namespace tavli::tools
