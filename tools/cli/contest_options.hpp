#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/contest/contest_folder.hpp"
#include "tools/cli/options.hpp"
#include "tools/output/contest_report.hpp"

namespace tavli::tools {

/// What `match` and `tournament` share, which is everything but the look of the result.
class ContestOptions {
 public:
  explicit ContestOptions(ContestKind kind) : kind_(kind) {}

  void declare(Command& command);

  /// Plays, prints the result, and returns the exit status.
  int run();

 private:
  void check_options() const;
  eval::ContestSetup setup_over(eval::ContestSetup setup, bool stored) const;
  int play(eval::Contest& contest, const eval::ContestFolder* folder) const;

  ContestKind kind_;
  std::vector<std::string> players_;
  std::vector<Game> games_;
  RuleChanges rules_;
  std::optional<std::int64_t> game_count_;
  std::optional<std::int64_t> match_count_;
  std::optional<int> match_length_;
  std::optional<eval::Sprt> sprt_;
  std::optional<std::uint64_t> seed_;
  std::optional<int> threads_;
  std::optional<Seconds> timeout_;
  std::optional<Seconds> movetime_;
  std::string out_;
  bool gauntlet_ = false;
  bool no_luck_ = false;
  bool resume_ = false;
  bool json_ = false;
};

}  // namespace tavli::tools
