#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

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
};

/// Reads the bytes of a `.mat` record, ours or another program's, and replays its games.
/// `rules` hold until the record says otherwise. A broken game does not stop the others.
/// Throws InputError if there is no game at all.
ReadMatch read_mat(std::string bytes, const Rules& rules);

}  // namespace tavli::eval
