#include "train/play/starts.hpp"

#include <algorithm>
#include <array>

#include "engine/rules/plays.hpp"

namespace tavli::train {
namespace {

/// How far from the start varied positions go. Where every checker has the whole way to run, a
/// game is longer, and its sides lie further back.
struct Spread {
  int random_turns;
  int stragglers;  ///< The points, from the back, where those may stand.
  int fronts;      ///< Those where a run of points may begin.
};

constexpr Spread spread_of(Game game) {
  return description_of(game).start.count(24) == kCheckers ? Spread{50, 12, 12} : Spread{30, 8, 5};
}

Position after_random_play(const Rules& rules, Random& random) {
  Position position = starting_position(rules.game);
  Plays plays;
  for (int turns = 1 + random.below(spread_of(rules.game).random_turns); turns > 0; --turns) {
    generate_plays(rules, position, roll(random), plays);
    const Position& after = plays[random.below(static_cast<int>(plays.size()))];
    if (outcome_of(after)) break;
    position = after;
  }
  return position;
}

/// Puts a stack of ours on a point, or as near above it as the other side allows. Where there
/// are pins, it may pin a blot. Returns whether there was room.
bool place_stack(Game game, Position& position, Point point, int count) {
  const Description& description = description_of(game);
  const PointSet theirs = across(game, position.them.occupied() & kBoard);
  const PointSet shut = description.has_pins ? closed_points(game, position) : theirs;
  const PointSet room = PointSet::between(point, description.has_bar ? kBar : 24) - shut;
  if (room.empty()) return false;
  if (theirs.contains(room.lowest())) position.them.pin(across(game, room.lowest()));
  position.us.add(room.lowest(), count);
  return true;
}

/// A side is a few stragglers far back, a run of points such as a prime, and maybe checkers off.
void set_up_side(Game game, Position& position, Random& random) {
  int left = kCheckers;
  const auto place = [&](Point point, int count) {
    count = std::min(count, left);
    if (count > 0 && place_stack(game, position, point, count)) left -= count;
  };
  const bool bearing_off = random.chance(0.2);
  if (bearing_off) {
    left -= 1 + random.below(13);
    position.us.add(kOff, kCheckers - left);
  }
  for (int stacks = random.below(bearing_off ? 2 : 4); stacks > 0; --stacks) {
    place(25 - random.below(spread_of(game).stragglers), 1 + random.below(bearing_off ? 1 : 2));
  }
  const int front = bearing_off ? 1 : 1 + random.below(spread_of(game).fronts);
  const int length = bearing_off ? kHomeEdge : 5 + random.below(9);
  for (Point point = front; !bearing_off && point < front + 6; ++point) {
    if (random.chance(0.6)) place(point, 2);
  }
  while (left > 0) place(front + random.below(length), 1 + random.below(2));
}

Position set_up(Game game, Random& random) {
  Position position;
  for (int side = 0; side < 2; ++side, position = position.flipped())
    set_up_side(game, position, random);
  return position;
}

/// An ending: each side has a few stragglers anywhere, maybe checkers off, and the rest at home in
/// uneven stacks. The stragglers of both come first, so that the stacks may pin them.
Position set_up_ending(Game game, Random& random) {
  Position position;
  std::array<int, 2> left{kCheckers, kCheckers};
  const auto place = [&](int side, Point point, int count) {
    count = std::min(count, left[side]);
    if (count > 0 && place_stack(game, position, point, count)) left[side] -= count;
  };
  for (int side = 0; side < 2; ++side, position = position.flipped()) {
    if (random.chance(0.3)) {
      left[side] -= 1 + random.below(kCheckers - 1);
      position.us.add(kOff, kCheckers - left[side]);
    }
    const int reach = 1 + random.below(kBar - kHomeEdge);
    for (int stragglers = random.below(6); stragglers > 0; --stragglers) {
      place(side, kHomeEdge + 1 + random.below(random.chance(0.6) ? reach : kBar - kHomeEdge), 1);
    }
  }
  for (int side = 0; side < 2; ++side, position = position.flipped()) {
    const int depth = 2 + random.below(8);
    const int tallest = 1 + random.below(4);
    while (left[side] > 0) {
      place(side, 1 + random.below(std::min(depth, kHomeEdge)), 1 + random.below(tallest));
    }
  }
  return position;
}

}  // namespace

Position varied_start(const Rules& rules, Random& random) {
  // An ending is over soon, so it takes many to match the others' share of the turns.
  const bool ending = random.chance(0.6);
  if (!ending && random.chance(0.5)) return after_random_play(rules, random);
  for (;;) {
    Position position = ending ? set_up_ending(rules.game, random) : set_up(rules.game, random);
    if (random.chance(0.5)) position = position.flipped();
    const bool can_move =
        can_ever_move(rules, position) || can_ever_move(rules, position.flipped());
    if (!outcome_of(position) && can_move) return position;
  }
}

}  // namespace tavli::train
