#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/match/match_score.hpp"
#include "eval/records/record.hpp"

// Reading records, ours and other programs'.

namespace tavli::eval {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{16} << 20;

/// What the user says of a record that does not say so itself. Without either a `game` or the
/// `ban`, such a record is of backgammon.
struct ReadingOptions {
  Rules rules{};  ///< The options alone.
  std::optional<Game> game{};
  bool ban = false;  ///< On hit and run.
  std::string encoding{};
};

struct Problem {
  std::int64_t line = 0;
  std::string message;
};

struct ReadGame {
  int number = 0;
  std::array<std::string, 2> names = {"Player 1", "Player 2"};
  std::optional<std::array<int, 2>> score;  ///< As it begins, if the record says.
  bool backgammon = false;                  ///< Then it has hit and run, and a shared opening.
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
  std::vector<std::string> heading;         ///< The comments before the first game, but for ours.
  std::vector<ReadGame> games;
  int cube_actions = 0;      ///< They are passed over.
  bool stops_short = false;  ///< Its last game ends, and cannot have ended the match.
  bool garbled = false;      ///< A name is not UTF-8.
  bool cut_comment = false;  ///< One was too long to be kept whole.

  /// How the match stands for seat 0 in each game. Nothing where it is no match of ours: in a
  /// session, with a cube, or at a score that cannot be.
  std::vector<std::optional<MatchScore>> scores() const;
};

/// Reads the bytes of a `.mat` or SGF record, and replays its games. A broken game does not stop
/// the others. Throws InputError if there is no game at all.
ReadMatch read_record(std::string bytes, const ReadingOptions& options);

}  // namespace tavli::eval
