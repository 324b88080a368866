#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "engine/support/files.hpp"
#include "eval/contest/pair_log.hpp"

namespace tavli::eval {

/// The folder of `--out`, which is locked while this object lives:
///
///     contest.json   the setup
///     pairs.jsonl    a line for each finished pair
///     games/         a .mat record for each pair of games, or for each match
class ContestFolder {
 public:
  /// Opens one that holds a contest. Throws InputError.
  explicit ContestFolder(Path path);

  /// Makes a new one. Throws InputError if that would overwrite anything.
  ContestFolder(Path path, const ContestSetup& setup);

  /// Makes one from the shards of a contest, or some of them. Throws InputError, and then makes
  /// none.
  static ContestFolder merge(std::span<const std::string> shards, const Path& path);

  /// How the contest in a folder stands, even while it runs. Nothing if there is none.
  /// Throws InputError.
  static std::optional<std::pair<ContestSetup, Scoreboard>> peek(const Path& path);

  const Path& path() const { return path_; }
  const ContestSetup& setup() const { return setup_; }

  /// The pairs that are on disk, under a setup that passes `check_same_contest`. Throws InputError.
  Scoreboard read_board(const ContestSetup& setup) const;

  /// Stores such a setup, before more is played.
  void update(const ContestSetup& setup);

  void save(PairId id, const PlayedPair& pair) const;

 private:
  void read_pairs(const std::function<void(const LoggedPair&)>& take) const;

  Path path_;
  std::optional<FolderLock> lock_;
  ContestSetup setup_;
};

}  // namespace tavli::eval
