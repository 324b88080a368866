#pragma once

#include "eval/contest/setup.hpp"
#include "tools/api/json.hpp"

namespace tavli::api {

enum class ContestKind { kMatch, kTournament };

/// For the first player. They are keys of the JSON, and the columns of the CSV.
Json pairing_figures(const eval::Terms& terms, const eval::Score& score);

Json json_of(ContestKind kind, const eval::ContestSetup& setup, const eval::Scoreboard& board,
             const std::optional<eval::Fault>& fault = {});

}  // namespace tavli::api
