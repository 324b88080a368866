#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/duration.hpp"
#include "engine/support/files.hpp"
#include "eval/contest/scoreboard.hpp"

namespace tavli::eval {

inline constexpr std::size_t kMostPlayers = 100;
inline constexpr std::size_t kMostPositions = 100'000;

struct ListedPlayer {
  std::string text;           ///< As the user wrote it.
  std::string identity{};     ///< Of its Entrant.
  std::string fingerprint{};  ///< Likewise. It is empty if unknown.
  Path directory{};           ///< Where the text was written, for the paths of its command.
};

/// What a contest was started with: all of `contest.json`.
struct ContestSetup {
  Terms terms;
  std::vector<ListedPlayer> players;
  bool luck = true;
  std::optional<Seconds> movetime;
  /// For an outside engine that gives neither a ply nor a time. Version 1 held those to 0.
  std::optional<int> engine_ply;
  bool gnubg_triples = false;   ///< In version 1 gnubg valued a triple win at 3.
  bool pairs_have_sums = true;  ///< Version 1 had none.

  Scoreboard empty_board() const { return {terms, static_cast<int>(players.size()), luck}; }
  /// Each is distinct.
  std::vector<std::string> names() const;
};

std::string write_setup(const ContestSetup& setup);

/// Throws InputError.
ContestSetup read_setup(std::string_view text);

/// Throws InputError, naming the setting, unless `now` is the same contest as `before`. It may have
/// more games, and late entrants.
void check_same_contest(const ContestSetup& before, const ContestSetup& now);

}  // namespace tavli::eval
