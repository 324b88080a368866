#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "eval/contest/contest.hpp"

namespace tavli::eval {

/// What a contest was started with.
struct ContestSetup {
  Terms terms;
  std::vector<std::string> players;     ///< As the user wrote them.
  std::vector<std::string> identities;  ///< Of their Entrants.
  bool luck = true;
  std::string movetime;  ///< As the user wrote it; empty if none.
};

/// The folder of `--out`, which is locked while this object lives:
///
///     contest.json   the setup
///     pairs.jsonl    a line for each finished pair
///     games/         a .mat record for each pair of games, or for each match
class ContestFolder {
 public:
  /// Throws InputError if a new contest would overwrite anything, or there is none to resume.
  ContestFolder(Path path, bool resume);

  const Path& path() const { return path_; }

  /// Nothing for a new contest.
  const std::optional<ContestSetup>& stored_setup() const { return stored_; }

  /// Saves the setup, and gives the contest the pairs that are already on disk.
  /// Throws InputError, naming the setting, if any but the number of games has changed.
  void open(const ContestSetup& setup, Contest& contest);

  void save(PairId id, const PlayedPair& pair) const;

 private:
  Path path_;
  std::optional<FolderLock> lock_;
  std::optional<ContestSetup> stored_;
};

}  // namespace tavli::eval
