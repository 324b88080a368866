#pragma once

#include <string>

#include "eval/records/record.hpp"

namespace tavli::eval {

/// The version in the `; [Tavli "2"]` comment of the records that we write.
inline constexpr int kRecordVersion = 2;

/// A match in the `.mat` text that backgammon programs exchange. What they have no words for
/// (the game, the rule options, a tie) is in comments, which they skip.
std::string write_mat(const MatchRecord& match);

}  // namespace tavli::eval
