#include "engine/rules/plays.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <utility>

#include "engine/rules/invariants.hpp"
#include "engine/support/assert.hpp"

namespace tavli {
namespace {

/// Generates the plays of one roll.
///
/// Most duplicates are never made. A double takes its sources in descending order, and two dice
/// skip a pair of moves that was already played the other way round. What can still repeat is
/// one checker taking both dice, a bear-off or an ending, and only those few are compared.
template <class Turn>
class Generator {
 public:
  Generator(const Turn& start, Plays& plays) : start_(start), plays_(plays) { plays_.clear(); }

  void generate(Dice dice) {
    if (dice.is_double()) {
      for (; dice_allowed_ > 0; dice_allowed_ = std::exchange(most_moves_, 0) - 1) {
        play_double(start_, dice.high(), kBar, 0);
        if (keep_legal()) return;
      }
    } else {
      play_both_dice(dice);
      if (keep_legal()) return;
      for (const int die : {dice.high(), dice.low()}) {
        play_one_die(die);
        if (keep_legal()) return;
      }
    }
    add(start_);
  }

 private:
  static constexpr int kAllDice = 4;

  /// Drops the plays that are illegal for how they end. If none is left, fewer dice must be tried.
  bool keep_legal() {
    if constexpr (Turn::kJudgesEndings) {
      std::erase_if(plays_, [&](const Position& after) { return !start_.ban(after).empty(); });
      const auto is_last_resort = [&](const Position& p) { return !start_.last_resort(p).empty(); };
      if (!std::ranges::all_of(plays_, is_last_resort)) std::erase_if(plays_, is_last_resort);
    }
    return !plays_.empty();
  }

  void add(const Turn& turn) { plays_.push_back(turn.position().flipped()); }

  void add_if_new(const Turn& turn) {
    const Position after = turn.position().flipped();
    const bool over = turn.game_over();
    for (const int index : std::span(repeatable_).first(repeatable_count_)) {
      if (over ? same_result(after, plays_[index]) : after == plays_[index]) return;
    }
    repeatable_[repeatable_count_++] = static_cast<int>(plays_.size());
    plays_.push_back(after);
  }

  /// Whether a play of this many moves is legal so far. A longer one voids those before it.
  bool admit(int moves) {
    if (moves > most_moves_) {
      most_moves_ = moves;
      plays_.clear();
    }
    return moves == most_moves_;
  }

  void play_double(const Turn& turn, int die, Point highest_source, int moves) {
    const PointSet sources = turn.sources(die) & PointSet::between(1, highest_source);
    if (sources.empty() && admit(moves)) add(turn);
    for (const Point from : sources) {
      Turn next = turn;
      next.move(from, die);
      if (next.game_over()) {
        admit(kAllDice);
        add_if_new(next);
      } else if (moves + 1 == dice_allowed_) {
        admit(dice_allowed_);
        add(next);
      } else {
        play_double(next, die, turn.may_free_others() ? kBar : from, moves + 1);
      }
    }
  }

  void play_both_dice(Dice dice) {
    // For each source of the low die: the sources of the high die that it has followed.
    std::array<PointSet, kBar + 1> followed{};
    for (const Point from : start_.sources(dice.high())) {
      for (const Point second : play_pairs(start_, from, dice.high(), dice.low(), {})) {
        followed[second] |= PointSet::of(from);
      }
    }
    for (const Point from : start_.sources(dice.low())) {
      play_pairs(start_, from, dice.low(), dice.high(), followed[from]);
    }
  }

  /// Plays one die from `from`, then the other from each source not in `skip`; returns those.
  PointSet play_pairs(Turn turn, Point from, int die, int other_die, PointSet skip) {
    const Move first = turn.move(from, die);
    if (turn.game_over()) {
      add_if_new(turn);
      return {};
    }
    const PointSet sources = turn.sources(other_die) - skip;
    for (const Point source : sources) {
      Turn next = turn;
      const Move second = next.move(source, other_die);
      const bool one_checker = first.to == second.from || second.to == first.from;
      if (one_checker || first.to == kOff || second.to == kOff || next.game_over()) {
        add_if_new(next);
      } else {
        add(next);
      }
    }
    return sources;
  }

  void play_one_die(int die) {
    for (const Point from : start_.sources(die)) {
      Turn next = start_;
      next.move(from, die);
      add(next);
    }
  }

  const Turn& start_;
  Plays& plays_;
  int dice_allowed_ = kAllDice;
  int most_moves_ = 0;
  // Two routes for each of 15 checkers; or, when bearing off, at most 2 × 7 × 7 pairs of moves.
  std::array<int, 128> repeatable_;
  int repeatable_count_ = 0;
};

template <class Turn>
void generate_from(const Turn& start, Dice dice, Plays& plays) {
  Generator<Turn>(start, plays).generate(dice);
}

/// Extends `moves` with exactly these dice, in this order, so that they lead to `after`, if they
/// can.
template <class Turn>
bool find_moves(const Turn& turn, std::span<const int> dice, const Position& after,
                std::vector<Move>& moves) {
  if (dice.empty()) return turn.position().flipped() == after;
  if (turn.game_over()) return false;
  // One checker at least must leave each point that ends up with fewer.
  int leaving = 0;
  for (const Point point : turn.position().us.occupied()) {
    leaving += std::max(turn.position().us.count(point) - after.them.count(point), 0);
  }
  if (leaving > std::ssize(dice)) return false;
  for (const Point from : turn.sources(dice.front())) {
    Turn next = turn;
    moves.push_back(next.move(from, dice.front()));
    if (find_moves(next, dice.subspan(1), after, moves)) return true;
    moves.pop_back();
  }
  return false;
}

}  // namespace

void generate_plays(const Rules& rules, const Position& position, Dice dice, Plays& plays) {
  TAVLI_ASSERT(is_sound(rules.game, position) && !outcome_of(position));
  with_turn(rules, position, [&](const auto& start) { generate_from(start, dice, plays); });
  TAVLI_ASSERT(!plays.empty() && std::ranges::all_of(plays, [&](const Position& after) {
    return is_sound_play(rules.game, position, after, dice.pips());
  }));
}

Plays legal_plays(const Rules& rules, const Position& position, Dice dice) {
  Plays plays;
  generate_plays(rules, position, dice, plays);
  return plays;
}

std::vector<Move> moves_of(const Rules& rules, const Position& position, Dice dice,
                           const Position& after) {
  std::vector<Move> moves;
  const std::array high_first = {dice.high(), dice.low(), dice.high(), dice.low()};
  const auto find = [&](std::span<const int> order) {
    return with_turn(rules, position,
                     [&](const auto& start) { return find_moves(start, order, after, moves); });
  };
  // The most dice first: 6/5 5/off leads where 6/off alone would, but only it plays both.
  for (int count = dice.is_double() ? 4 : 2; count >= 0; --count) {
    if (find(std::span(high_first).first(count))) return moves;
    if (!dice.is_double() && find(std::span(high_first).subspan(1, count))) return moves;
  }
  throw std::logic_error("moves_of was given a play that the dice cannot make");
}

bool can_ever_move(const Rules& rules, const Position& position) {
  return with_turn(rules, position, [](const auto& turn) { return can_move(turn); });
}

}  // namespace tavli
