#include "train/play/starts.hpp"

#include <algorithm>
#include <utility>

#include "engine/rules/invariants.hpp"
#include "engine/rules/plays.hpp"
#include "engine/search/exact.hpp"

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

/// A position that is being laid out, by one side at a time.
class Layout {
 public:
  Layout(Game game, Random& random) : game_(game), random_(random) {}

  const Position& position() const { return position_; }

  void change_sides() {
    position_ = position_.flipped();
    std::swap(left_, their_left_);
  }

  void bear_off(int count) {
    position_.us.add(kOff, count);
    left_ -= count;
  }

  /// Puts a stack of what is left on a point, or as near above it as the other side allows. Where
  /// there are pins, it may pin a blot.
  void stack(Point point, int count) {
    const Description& description = description_of(game_);
    const PointSet theirs = across(game_, position_.them.occupied() & kBoard);
    const PointSet shut = description.has_pins ? closed_points(game_, position_) : theirs;
    const PointSet room = PointSet::between(point, description.has_bar ? kBar : 24) - shut;
    count = std::min(count, left_);
    if (count == 0 || room.empty()) return;
    if (theirs.contains(room.lowest())) position_.them.pin(across(game_, room.lowest()));
    position_.us.add(room.lowest(), count);
    left_ -= count;
  }

  /// Spreads all that is left over so many points from `front`.
  void scatter(Point front, int length, int tallest) {
    while (left_ > 0) {
      const Point point = front + random_.below(length);
      stack(point, 1 + random_.below(tallest));
    }
  }

  void scatter_at_home() {
    const int depth = std::min(2 + random_.below(8), kHomeEdge);
    scatter(1, depth, 1 + random_.below(4));
  }

 private:
  Game game_;
  Random& random_;
  Position position_;
  int left_ = kCheckers;
  int their_left_ = kCheckers;
};

/// Each side has a few stragglers far back, a run of points such as a prime, and maybe checkers
/// off.
Position middle_game(Game game, Random& random) {
  Layout layout(game, random);
  for (int side = 0; side < 2; ++side, layout.change_sides()) {
    const bool bearing_off = random.chance(0.2);
    if (bearing_off) layout.bear_off(1 + random.below(13));
    for (int stacks = random.below(bearing_off ? 2 : 4); stacks > 0; --stacks) {
      const Point point = kBar - random.below(spread_of(game).stragglers);
      layout.stack(point, 1 + random.below(bearing_off ? 1 : 2));
    }
    const Point front = bearing_off ? 1 : 1 + random.below(spread_of(game).fronts);
    for (Point point = front; !bearing_off && point < front + 6; ++point) {
      if (random.chance(0.6)) layout.stack(point, 2);
    }
    layout.scatter(front, bearing_off ? kHomeEdge : 5 + random.below(9), 2);
  }
  return layout.position();
}

/// Each side has a few stragglers anywhere, maybe checkers off, and the rest at home in uneven
/// stacks. The stragglers of both come first, so that the stacks may pin them.
Position ending(Game game, Random& random) {
  Layout layout(game, random);
  for (int side = 0; side < 2; ++side, layout.change_sides()) {
    if (random.chance(0.3)) layout.bear_off(1 + random.below(kCheckers - 1));
    const int reach = 1 + random.below(kBar - kHomeEdge);
    for (int stragglers = random.below(6); stragglers > 0; --stragglers) {
      layout.stack(kHomeEdge + 1 + random.below(random.chance(0.6) ? reach : kBar - kHomeEdge), 1);
    }
  }
  for (int side = 0; side < 2; ++side, layout.change_sides()) layout.scatter_at_home();
  return layout.position();
}

Position race_to_save(Game game, Random& random) {
  Layout layout(game, random);
  const int to_bear_off = 4 + random.below(kCheckers - 4);
  layout.bear_off(kCheckers - to_bear_off);
  layout.scatter_at_home();
  layout.change_sides();
  // Unless the sides run head on, a far straggler has the other's home to pass, and is in no race.
  const bool head_on = across(game, Point{1}) == 24;
  const int reach = 3 + random.below(head_on ? 16 : 13);
  for (int dice = to_bear_off + 3 - random.below(5); dice > 0;) {
    const int pips = 1 + random.below(std::min(reach, 4 * dice));
    layout.stack(kHomeEdge + pips, 1);
    dice -= (pips + 4) / 4;
  }
  // Most come in on the edge, but a side that has long waited for a straggler has gone in deep.
  layout.stack(kHomeEdge, random.below(7));
  if (random.chance(description_of(game).has_pins ? 0.8 : 0.3)) {
    layout.scatter_at_home();
  } else {
    const int length = 3 + random.below(4);
    layout.scatter(kHomeEdge + 1 - length, length, 2);
  }
  return layout.position();
}

/// In real games only a side that has been home has checkers off, and a network leans on that.
Position with_a_few_off(Game game, Position position, Random& random) {
  for (int wanted = 1 + random.below(1 + random.below(4)), tries = 50; wanted > 0 && tries > 0;
       --tries) {
    const Point point = 1 + random.below(24);
    if (position.us.count(point) == 0) continue;
    Position next = position;
    next.us.remove(point);
    next.us.add(kOff);
    if (!is_sound(game, next)) continue;
    position = next;
    --wanted;
  }
  return position;
}

/// The sooner a kind is over, the more of it are needed for its share of the turns.
Position any_start(const Rules& rules, Random& random) {
  if (random.chance(0.55)) return race_to_save(rules.game, random);
  if (random.chance(0.5)) return ending(rules.game, random);
  const Position position =
      random.chance(0.5) ? after_random_play(rules, random) : middle_game(rules.game, random);
  return random.chance(0.5) ? with_a_few_off(rules.game, position, random) : position;
}

}  // namespace

Position varied_start(const Rules& rules, Random& random) {
  for (;;) {
    Position position = any_start(rules, random);
    if (random.chance(0.5)) position = position.flipped();
    const bool can_move =
        can_ever_move(rules, position) || can_ever_move(rules, position.flipped());
    if (!outcome_of(position) && can_move) return position;
  }
}

Position close_race_for_the_double(const Rules& rules, Random& random) {
  const Position position = race_to_save(rules.game, random);
  return random.chance(0.5) ? position.flipped() : position;
}

Position with_a_few_moved(const Rules& rules, Position position, Random& random) {
  const Game game = rules.game;
  for (int wanted = 1 + random.below(4), tries = 1000; wanted > 0 && tries > 0; --tries) {
    Position next = random.chance(0.5) ? position.flipped() : position;
    const Point from = random.below(kBar + 1);
    const Point to = random.chance(0.1) ? kOff : 1 + random.below(24);
    if (next.us.count(from) == 0) continue;
    next.us.remove(from);
    next.us.add(to);
    if (to != kOff && next.them.singles().contains(across(game, to))) {
      next.them.pin(across(game, to));
    }
    if (!is_sound(game, next) || outcome_of(next) || !can_ever_move(rules, next)) continue;
    position = next;
    if (wanted > 1 || !is_tabled(position)) --wanted;
  }
  return position;
}

}  // namespace tavli::train
