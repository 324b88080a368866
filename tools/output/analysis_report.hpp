#pragma once

#include "eval/analysis/totals.hpp"

namespace tavli::tools {

void print_analysis_text(const eval::MatchAnalysis& match);

/// The players' figures, and where they lost most.
std::string format_totals(const eval::Totals& totals);

}  // namespace tavli::tools
