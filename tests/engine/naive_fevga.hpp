#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/notation/position_text.hpp"
#include "engine/rules/dice.hpp"

namespace tavli::test {

/// Fevga once more, as plainly as possible: every order of every number of moves, judged at the
/// end.
class NaiveFevga {
 public:
  /// The next positions as text, or `win1` or `win2`.
  static std::set<std::string> results(const Rules& rules, const Position& position, Dice dice) {
    NaiveFevga game(rules.option_is_on(), position);
    if (dice.is_double()) {
      game.play(game.before_, std::vector(4, dice.high()), 0);
    } else {
      game.play(game.before_, {dice.high(), dice.low()}, 0);
      game.play(game.before_, {dice.low(), dice.high()}, 0);
    }
    const std::set<Counts>& plays = game.by_dice_used_.rbegin()->second;
    const auto leaves_a_move = [&](const Counts& mine) { return game.opponent_can_move(mine); };
    const bool any_leaves_one = std::ranges::any_of(plays, leaves_a_move);
    std::set<std::string> results;
    for (const Counts& mine : plays) {
      if (!any_leaves_one || leaves_a_move(mine)) results.insert(game.text(mine));
    }
    return results;
  }

 private:
  using Counts = std::array<int, 25>;

  NaiveFevga(bool shut_in, const Position& position) : shut_in_(shut_in) {
    for (int p = 0; p <= 24; ++p) {
      before_[p] = position.us.count(p);
      theirs_[p] = position.them.count(p);
    }
  }

  static bool is_legal(const Counts& mine, const Counts& theirs, int from, int die) {
    if (mine[from] == 0) return false;
    for (int p = 12; p <= 23; ++p) {
      if (mine[24] == 14 && mine[p] == 1 && from != p) return false;
    }
    if (from > die) return theirs[(from - die + 11) % 24 + 1] == 0;
    for (int p = 1; p <= 24; ++p) {
      if (mine[p] > 0 && (p > 6 || (p > from && die > from))) return false;
    }
    return true;
  }

  bool opponent_can_move(const Counts& mine) const {
    for (int move = 0; move < 24 * 6; ++move) {
      if (is_legal(theirs_, mine, move / 6 + 1, move % 6 + 1)) return true;
    }
    return false;
  }

  bool makes_wall(const Counts& mine, int first) const {
    const auto holds = [first](const Counts& c) {
      return std::count(&c[first], &c[first + 5] + 1, 0) == 0;
    };
    return holds(mine) && !holds(before_);
  }

  void play(const Counts& mine, const std::vector<int>& dice, int used) {
    if (mine[0] == 15) {
      for (const int die : dice) used += 100 + die;
    }
    if (!makes_wall(mine, 19) && (shut_in_ || theirs_[24] == 0 || !makes_wall(mine, 6))) {
      by_dice_used_[used].insert(mine);
    }
    for (int from = 1; from <= 24 && !dice.empty(); ++from) {
      if (!is_legal(mine, theirs_, from, dice[0])) continue;
      Counts next = mine;
      --next[from];
      ++next[std::max(from - dice[0], 0)];
      play(next, {dice.begin() + 1, dice.end()}, used + 100 + dice[0]);
    }
  }

  std::string text(const Counts& mine) const {
    if (mine[0] == 15) return theirs_[0] > 0 ? "win1" : "win2";
    Position next;
    for (int p = 0; p <= 24; ++p) {
      if (theirs_[p] > 0) next.us.add(p, theirs_[p]);
      if (mine[p] > 0) next.them.add(p, mine[p]);
    }
    return format_position(Game::kFevga, next);
  }

  bool shut_in_;
  Counts before_{};
  Counts theirs_{};
  std::map<int, std::set<Counts>> by_dice_used_;  // More dice first, then the higher die.
};

}  // namespace tavli::test
