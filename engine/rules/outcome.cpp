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

OutcomeSet possible_outcomes(Game game, const Position& position) {
  const auto& [us, them] = position;
  const auto set_of = [](bool win1, bool win2, bool lose1, bool lose2, bool tie) {
    return OutcomeSet(win1 | win2 << 1 | lose1 << 2 | lose2 << 3 | tie << 4);
  };
  if (!position.has_contact()) {
    const RaceBounds ours = race_bounds(us);
    const RaceBounds theirs = race_bounds(them);
    const auto [win1, win2] = race_wins(ours, theirs, 1);
    const auto [lose1, lose2] = race_wins(theirs, ours, 0);
    return set_of(win1, win2, lose1, lose2, false);
  }
  const bool our_mother = game == Game::kPlakoto && us.occupied().contains(kMotherPoint);
  const bool their_mother = game == Game::kPlakoto && them.occupied().contains(kMotherPoint);
  // A held mother is never let go, since her pinner can neither move on nor bear off in time:
  // the game ends as a double win for the holder, or as a tie.
  if (them.pinned().contains(kMotherPoint)) return set_of(false, true, false, false, true);
  if (us.pinned().contains(kMotherPoint)) return set_of(false, false, false, true, true);
  return set_of(true, them.off() == 0 || their_mother, true, us.off() == 0 || our_mother,
                our_mother && their_mother);
}

}  // namespace tavli
