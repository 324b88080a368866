#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/plays.hpp"
#include "engine/support/duration.hpp"
#include "engine/support/files.hpp"
#include "eval/players/child_process.hpp"

// What the players that are other programs share.

namespace tavli::eval {

/// How one is run.
struct Launch {
  std::vector<std::string> command;
  Path directory{};     ///< By default, ours.
  Seconds timeout{30};  ///< For an answer, on top of its time.
  Path log_prefix{};    ///< If given, each process keeps its dialogue in a file that starts so.

  /// Starts the log, if there is to be one.
  void log(const ChildProcess& process, Channel& channel) const;

  /// The checksum of the program, and of each of its arguments that names a file.
  std::string checksum_of_files() const;
};

/// Reads another program's play. Throws PlayerError if it is not legal.
Position accept_play(const Rules& rules, const Position& position, Dice dice,
                     std::string_view text);

}  // namespace tavli::eval
