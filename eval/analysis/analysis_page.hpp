#pragma once

#include <span>
#include <string>

#include "eval/analysis/analysis.hpp"

namespace tavli::eval {

/// One HTML page: the players' figures, each game's equity curve, and a board for each error.
std::string analysis_page(std::span<const MatchAnalysis> matches);

}  // namespace tavli::eval
