#pragma once

#include <string>
#include <vector>

#include "engine/rules/dice.hpp"
#include "engine/rules/position.hpp"
#include "engine/support/files.hpp"

namespace tavli::bench {

struct LabelledPlay {
  Position after;
  double equity = 0;  ///< By rollout, for the side that makes the play.
};

/// A close decision from self-play, with the plays that are worth a look.
struct Decision {
  Position position;
  Dice dice;
  std::vector<LabelledPlay> plays;
};

/// A line of fields between tabs: the position, the dice, then each play and its equity.
std::string format_decision(const Rules& rules, const Decision& decision);

/// Reads a file of such lines. Throws InputError.
std::vector<Decision> read_decisions(const Rules& rules, const Path& path);

}  // namespace tavli::bench
