#pragma once

#include <optional>
#include <string>

#include "engine/support/duration.hpp"
#include "eval/contest/contest.hpp"

namespace tavli::tools {

enum class ContestKind { kMatch, kTournament };

/// How a contest stands, for people, programs and spreadsheets.
class ContestReport {
 public:
  /// Make it just before play starts: the time left is reckoned from then.
  ContestReport(ContestKind kind, const eval::Contest& contest);

  std::string progress() const;
  void print_text() const;
  void print_json(const std::optional<eval::Fault>& fault) const;
  std::string standings_csv() const;
  std::string pairings_csv() const;

 private:
  const std::string& name(int entrant) const { return contest_.entrants()[entrant].name; }
  std::vector<eval::Standing> standings() const;
  double pairs_played() const;
  std::string heading() const;
  std::string match_text() const;
  std::string tournament_text() const;

  ContestKind kind_;
  const eval::Contest& contest_;
  double pairs_at_start_;
  Stopwatch stopwatch_;
};

}  // namespace tavli::tools
