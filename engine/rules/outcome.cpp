#include "engine/rules/outcome.hpp"

#include <algorithm>

namespace tavli {
namespace {

/// The fewest and the most turns that a task can take, whatever the dice and the play.
struct TurnBounds {
  int fewest = 0;
  int most = 0;
};

struct RaceBounds {
  TurnBounds first_off;
  TurnBounds all_off;
};

/// A turn is at best four sixes. At worst it is two moves, which go three pips between them
/// unless one bears off.
RaceBounds race_bounds(const Side& side) {
  int pips = 0;
  int sixes = 0;
  int sixes_to_home = 0;
  for (const Point point : side.occupied()) {
    pips += side.count(point) * point;
    sixes += side.count(point) * ((point + 5) / 6);
    sixes_to_home += side.count(point) * ((point - 1) / 6);
  }
  const int left = kCheckers - side.off();
  RaceBounds bounds;
  bounds.all_off = {(sixes + 3) / 4, std::min((pips + 1) / 2, (pips + left + 2) / 3)};
  if (side.off() == 0) bounds.first_off = {(sixes_to_home + 4) / 4, (pips - left) / 3 + 1};
  return bounds;
}

/// The wins left open to one side of a race. `lead` is 1 if it is on roll, else 0.
std::pair<bool, bool> race_wins(const RaceBounds& winner, const RaceBounds& loser, int lead) {
  const int least_loser_turns = winner.all_off.fewest - lead;
  const int most_loser_turns = winner.all_off.most - lead;
  return {least_loser_turns < loser.all_off.most && most_loser_turns >= loser.first_off.fewest,
          least_loser_turns < loser.first_off.most};
}

}  // namespace

OutcomeSet race_outcomes(const Position& position) {
  const RaceBounds ours = race_bounds(position.us);
  const RaceBounds theirs = race_bounds(position.them);
  const auto [win1, win2] = race_wins(ours, theirs, 1);
  const auto [lose1, lose2] = race_wins(theirs, ours, 0);
  return outcome_set(win1, win2, lose1, lose2, false);
}

}  // namespace tavli
