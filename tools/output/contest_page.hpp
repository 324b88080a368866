#pragma once

#include <string>

#include "eval/contest/setup.hpp"

namespace tavli::tools {

/// `report.html`: the standings with their error bars, a crosstable, and each pairing by game.
std::string contest_page(const eval::ContestSetup& setup, const eval::Scoreboard& board);

}  // namespace tavli::tools
