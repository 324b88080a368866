#pragma once

#include <optional>
#include <string>

#include "engine/support/duration.hpp"
#include "tools/api/contest_json.hpp"

namespace tavli::tools {

using api::ContestKind;

/// The games, the rules and the seed, in a line.
std::string describe_terms(const eval::Terms& terms);

/// Such as `+0.0123 ± 0.0045`.
std::string with_error(eval::Estimate estimate);

/// How a contest stands, for people and spreadsheets.
class ContestReport {
 public:
  /// Make it just before play starts: the time left is reckoned from then.
  ContestReport(ContestKind kind, const eval::ContestSetup& setup, const eval::Scoreboard& board);

  std::string progress() const;
  void print_text() const;
  std::string standings_csv() const;
  std::string pairings_csv() const;

 private:
  const std::string& name(int entrant) const { return names_[entrant]; }
  std::vector<eval::Standing> standings() const;
  double pairs_played() const;
  std::string slips_text() const;
  std::string match_text() const;
  std::string tournament_text() const;

  ContestKind kind_;
  const eval::ContestSetup& setup_;
  const eval::Scoreboard& board_;
  std::vector<std::string> names_;
  double pairs_at_start_;
  Stopwatch stopwatch_;
};

}  // namespace tavli::tools
