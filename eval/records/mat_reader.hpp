#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/match/match_score.hpp"
#include "eval/records/record.hpp"

namespace tavli::eval {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{16} << 20;

struct Problem {
  std::int64_t line = 0;
  std::string message;
};

struct ReadGame {
  int number = 0;
  std::array<std::string, 2> names = {"Player 1", "Player 2"};
  std::optional<std::array<int, 2>> score;  ///< As it begins, if the record says.
  GameRecord record;
  std::vector<std::int64_t> lines;  ///< Of each turn.
  std::optional<Problem> fault;     ///< Why it could be replayed only so far.
  std::vector<Problem> remarks;     ///< Slips that the table or the exporter let stand.

  std::vector<Problem> problems() const {
    std::vector<Problem> all = remarks;
    if (fault) all.push_back(*fault);
    return all;
  }
};

struct ReadMatch {
  int length = 0;
  std::map<std::string, std::string> tags;  ///< The last value of each, by its key in lower case.
  std::vector<ReadGame> games;
  int cube_actions = 0;  ///< They are passed over.

  /// How the match stands for seat 0 in each game. Nothing where it is no match of ours: in a
  /// session, with a cube, or at a score that cannot be.
  std::vector<std::optional<MatchScore>> scores() const;
};

/// Reads the bytes of a `.mat` record, ours or another program's, and replays its games.
/// `rules` hold until the record says otherwise. A broken game does not stop the others.
/// Throws InputError if there is no game at all.
ReadMatch read_mat(std::string bytes, const Rules& rules);

}  // namespace tavli::eval
