#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "eval/statistics/per_game.hpp"

namespace tavli::eval {

/// How far one player was measured to be ahead of another.
struct Lead {
  int first = 0;
  int second = 0;
  std::int64_t games = 0;
  Estimate lead;
};

/// The ratings, with a mean of zero, whose differences fit the leads best: least squares, with
/// every game counting alike. Their errors follow from those of the leads.
std::vector<Estimate> fit_ratings(int players, std::span<const Lead> leads);

/// A share of games won as a lead in Elo. The share is first pulled in by half a game each way,
/// so that a clean sweep has a finite lead and a finite error.
Estimate elo_lead(Estimate share, std::int64_t games);

}  // namespace tavli::eval
