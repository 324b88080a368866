#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include "engine/notation/position_text.hpp"
#include "engine/rules/dice.hpp"

namespace tavli::test {

/// The rules once more, as plainly as possible: arrays of counts, every order of every move, and
/// nothing shared with the real generator.
class NaiveGenerator {
 public:
  /// The next positions as text, or `win1`, `win2` or `tie`.
  static std::set<std::string> results(const Rules& rules, const Position& position, Dice dice) {
    Board board;
    for (int p = 0; p <= 25; ++p) {
      board.mine[p] = position.us.count(p);
      board.theirs[p] = position.them.count(p);
      board.my_pins[p] = position.us.pinned().contains(p);
      board.their_pins[p] = position.them.pinned().contains(p);
    }
    NaiveGenerator generator(rules);
    if (dice.is_double()) {
      generator.play(board, std::vector(4, dice.high()), 0);
    } else {
      generator.play(board, {dice.high(), dice.low()}, 0);
      generator.play(board, {dice.low(), dice.high()}, 0);
    }
    return generator.results_;
  }

 private:
  struct Board {
    std::array<int, 26> mine{};
    std::array<int, 26> theirs{};
    std::array<bool, 26> my_pins{};
    std::array<bool, 26> their_pins{};
    std::array<bool, 26> hit_here{};
  };

  explicit NaiveGenerator(const Rules& rules) : rules_(rules) {}

  bool is_legal(const Board& b, int from, int die) const {
    if (b.mine[from] == 0 || b.my_pins[from] || (b.mine[25] > 0 && from != 25)) return false;
    if (!rules_.options[Game::kPortes] && from <= 6 && b.hit_here[from] && b.mine[from] == 1)
      return false;
    if (from > die) return b.theirs[25 - (from - die)] < 2 && !b.my_pins[from - die];
    for (int p = 1; p <= 25; ++p) {
      if (b.mine[p] > 0 && (p > 6 || (p > from && die > from))) return false;
      if (b.my_pins[p] && !rules_.options[Game::kPlakoto]) return false;
    }
    return true;
  }

  Board moved(Board b, int from, int die) const {
    const int to = std::max(from - die, 0);
    if (--b.mine[from] == 0) b.their_pins[25 - from] = false;
    ++b.mine[to];
    if (to == 0 || b.theirs[25 - to] == 0) return b;
    if (rules_.game == Game::kPlakoto) {
      b.their_pins[25 - to] = true;
    } else {
      b.theirs[25 - to] = 0;
      ++b.theirs[25];
      b.hit_here[to] = true;
    }
    return b;
  }

  static std::string ending(const Board& b) {
    if (b.mine[0] == 15) return b.theirs[0] > 0 ? "win1" : "win2";
    if (b.their_pins[24] && b.my_pins[24]) return "tie";
    return b.their_pins[24] && b.mine[24] == 0 ? "win2" : "";
  }

  std::string text(const Board& b) const {
    Position next;
    for (int p = 0; p <= 25; ++p) {
      if (b.theirs[p] > 0) next.us.add(p, b.theirs[p]);
      if (b.mine[p] > 0) next.them.add(p, b.mine[p]);
      if (b.their_pins[p]) next.us.pin(p);
      if (b.my_pins[p]) next.them.pin(p);
    }
    return format_position(rules_.game, next);
  }

  /// Only the plays that use the most are legal: more dice first, then the higher die.
  void note(const std::string& result, int used) {
    if (used > most_used_) results_.clear();
    most_used_ = std::max(most_used_, used);
    if (used == most_used_) results_.insert(result);
  }

  void play(const Board& b, const std::vector<int>& dice, int used) {
    if (const std::string end = ending(b); !end.empty()) {
      for (const int die : dice) used += 100 + die;
      return note(end, used);
    }
    bool stuck = true;
    for (int from = 1; from <= 25 && !dice.empty(); ++from) {
      if (!is_legal(b, from, dice[0])) continue;
      stuck = false;
      play(moved(b, from, dice[0]), {dice.begin() + 1, dice.end()}, used + 100 + dice[0]);
    }
    if (stuck) note(text(b), used);
  }

  Rules rules_;
  int most_used_ = 0;
  std::set<std::string> results_;
};

}  // namespace tavli::test
