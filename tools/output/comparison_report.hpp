#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "eval/contest/score.hpp"
#include "train/run/run_summary.hpp"

namespace tavli::tools {

/// Training runs side by side, with the matches between their newest models.
struct RunComparison {
  std::vector<train::RunSummary> runs;
  std::vector<eval::Score> scores;
  int ply = 0;
  std::uint64_t seed = 0;
};

void print_comparison_text(const RunComparison& comparison);
void print_comparison_json(const RunComparison& comparison);
std::string comparison_page(const RunComparison& comparison);

}  // namespace tavli::tools
