#pragma once

#include "eval/analysis/analysis.hpp"

namespace tavli::tools {

void print_analysis_text(const eval::MatchAnalysis& match);

}  // namespace tavli::tools
