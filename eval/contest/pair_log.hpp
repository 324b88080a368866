#pragma once

#include <string>
#include <string_view>

#include "eval/contest/setup.hpp"

// The lines of `pairs.jsonl`.

namespace tavli::eval {

struct LoggedPair {
  PairId id;
  PairResult result;
};

/// It ends in a checksum, of itself and the contest's seed.
std::string write_pair(const LoggedPair& pair, const ContestSetup& setup);

/// Nothing if the line is damaged, has been changed, or is of another contest.
std::optional<LoggedPair> read_pair(std::string_view text, const ContestSetup& setup);

}  // namespace tavli::eval
