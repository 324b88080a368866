#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/contest/setup.hpp"
#include "tools/cli/options.hpp"
#include "tools/output/contest_report.hpp"

namespace tavli::tools {

/// The options of `match` and `tournament`, and the contest that they describe.
class ContestOptions {
 public:
  explicit ContestOptions(ContestKind contest_kind) : kind(contest_kind) {}

  void declare(Command& command);

  /// Throws InputError for options that do not go together.
  void check() const;

  /// Those that were given, laid over a stored setup or none. Its players have no identities yet if
  /// they were given anew, and its games are left empty if they follow from the players.
  eval::ContestSetup setup_over(const std::optional<eval::ContestSetup>& stored) const;

  ContestKind kind;
  std::vector<std::string> players;
  std::vector<std::string> added;
  std::vector<std::string> merged;
  std::optional<int> threads;
  std::optional<Seconds> timeout;
  std::string out;
  bool resume = false;
  bool log_engines = false;
  bool json = false;

 private:
  void declare_terms(Command& command);
  void list_players(eval::ContestSetup& setup) const;
  void set_positions(eval::Terms& terms) const;

  std::optional<Command> command_;
  std::vector<Game> games_;
  RuleChanges rules_;
  std::string positions_;
  std::string encoding_;
  std::optional<std::int64_t> game_count_;
  std::optional<std::int64_t> match_count_;
  std::optional<int> match_length_;
  std::optional<eval::Sprt> sprt_;
  std::optional<eval::Shard> shard_;
  std::optional<std::uint64_t> seed_;
  std::optional<Seconds> movetime_;
  std::optional<bool> forfeit_;
  bool gauntlet_ = false;
  bool no_luck_ = false;
};

}  // namespace tavli::tools
