#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>
#include <vector>

#include "engine/rules/dice.hpp"
#include "nn/inputs/fevga.hpp"

// The tactical inputs once more, as plainly as possible: checkers are moved one at a time over
// arrays of counts, with no bitboard and no vector.

namespace tavli::test {

using Counts = std::array<int, 26>;

inline std::int16_t naive_share(int amount, int full) {
  return static_cast<std::int16_t>(std::min(amount, full) * (32767 / full));
}

template <class Holds>
int rolls_where(Holds holds) {
  int rolls = 0;
  for (int way = 0; way < 36; ++way) rolls += holds(Dice::of_way(way)) ? 1 : 0;
  return rolls;
}

inline int last_of(const Counts& counts) {
  int last = 1;
  for (int p = 1; p <= 25; ++p) last = counts[p] > 0 ? p : last;
  return last;
}

inline int pips_down_to(const Counts& counts, int floor) {
  int pips = 0;
  for (int p = floor; p <= 25; ++p) pips += counts[p] * (p - floor);
  return pips;
}

inline int checkers_above(const Counts& counts, int point) {
  return pips_down_to(counts, point) - pips_down_to(counts, point + 1);
}

/// One side's view, all in its own numbers.
struct NaiveBoard {
  Counts mine{};
  Counts free{};    ///< Those that may move.
  Counts theirs{};  ///< Their bar is 0.
  Counts their_free{};
  std::array<bool, 26> closed{};

  bool is_open(int p) const { return p >= 1 && p <= 24 && !closed[p]; }

  /// The most of these dice that the checkers can play in this order, noting where they land.
  int play(Counts checkers, std::vector<int> dice, std::set<int>* landings = nullptr) const {
    if (dice.empty()) return 0;
    const int die = dice.back();
    dice.pop_back();
    int most = 0;
    for (int p = checkers[25] > 0 ? 25 : 1; p <= 25; ++p) {
      if (checkers[p] == 0 || !is_open(p - die)) continue;
      if (landings != nullptr) landings->insert(p - die);
      Counts next = checkers;
      --next[p];
      ++next[p - die];
      most = std::max(most, 1 + play(next, dice, landings));
    }
    return most;
  }

  int play(const Counts& checkers, Dice dice, std::set<int>* landings = nullptr) const {
    if (dice.is_double()) return play(checkers, std::vector(4, dice.high()), landings);
    return std::max(play(checkers, std::vector{dice.high(), dice.low()}, landings),
                    play(checkers, std::vector{dice.low(), dice.high()}, landings));
  }

  int moves(const Counts& checkers, int die) const {
    int total = 0;
    for (int p = 1; p <= 24; ++p) {
      for (int n = 1; n <= 4 && is_open(p - n * die); ++n) total += checkers[p];
    }
    return total;
  }

  int trapped_rolls(int from) const {
    const auto clear = [&](int p) { return p < 1 || !closed[p]; };
    return rolls_where([&](Dice dice) {
      return from > 6 && !((clear(from - dice.high()) || clear(from - dice.low())) &&
                           clear(from - dice.high() - dice.low()));
    });
  }

  /// The length of the longest run of closed points from `low` to `high`, up to 6, and its lowest.
  std::pair<int, int> wall(int low, int high) const {
    std::pair best(0, 0);
    for (int first = std::max(low, 1); first <= high; ++first) {
      int length = 0;
      while (length < 6 && first + length <= high && closed[first + length]) ++length;
      if (length > best.first) best = {length, first};
    }
    return best;
  }

  void write_race(const NaiveBoard& other, int sign, std::int16_t* summary) const {
    const int ours = pips_down_to(mine, 0);
    const int others = pips_down_to(other.mine, 0);
    const auto lead = static_cast<int>(250.0F * (others - ours + 4 * sign) /
                                       std::sqrt(static_cast<float>(ours + others + 8)));
    summary[nn::kPips] = naive_share(ours, 360);
    summary[nn::kPipsToHome] = naive_share(pips_down_to(mine, 6), 270);
    summary[nn::kRaceLead] = naive_share(std::max(lead, 0), 1000);
    summary[nn::kLastChecker] = naive_share(last_of(mine), 25);
  }

  /// `keeping` has the checkers that may move under each constraint.
  void write_mobility(const std::array<Counts, 3>& keeping, int die_stride, std::int16_t* dice,
                      std::int16_t* rolls) const {
    for (int die = 1; die <= 6; ++die, dice += die_stride) {
      const auto lack = [&](int constraint) {
        return naive_share(8 >> std::min(moves(keeping[constraint], die), 4), 8);
      };
      dice[nn::kBlocked] = lack(0);
      dice[nn::kCostsHold] = lack(1) - lack(0);
      dice[nn::kCostsPoint] = lack(2) - lack(1);
      dice[nn::kRunningOut] = naive_share(std::max(12 - moves(keeping[1], die), 0), 12);
    }
    const auto short_of = [&](int constraint) {
      return naive_share(
          rolls_where([&](Dice roll) {
            const int whole = constraint > 0 ? play(keeping[0], roll) : roll.is_double() ? 4 : 2;
            return play(keeping[constraint], roll) < whole;
          }),
          36);
    };
    rolls[nn::kCutShort] = short_of(0);
    rolls[nn::kLosingHold] = short_of(1);
    rolls[nn::kLosingPoint] = short_of(2);
  }
};

/// Portes and Plakoto.
class NaiveHeadOn : NaiveBoard {
 public:
  static nn::Tactics tactics(const Rules& rules, const Position& position) {
    const bool portes = rules.game == Game::kPortes;
    const std::array sides = {NaiveHeadOn(portes, position),
                              NaiveHeadOn(portes, position.flipped())};
    const bool contact = last_of(sides[0].mine) + last_of(sides[1].mine) >= 25;
    nn::Tactics inputs{};
    for (const int i : {0, 1}) {
      std::int16_t* first = &inputs[i * nn::kTacticsPerSide];
      sides[i].write_race(sides[1 - i], i == 0 ? 1 : -1, first + 24);
      if (!contact) continue;
      sides[i].write_structure(first + 24);
      sides[i].write_shots(first, first + 24);
      sides[i].write_dice(&inputs[nn::kFirstMobility + i * nn::kMobilityPerSide]);
    }
    inputs[nn::kContactTactic] = naive_share(contact, 1);
    inputs[nn::kOptionTactic] = naive_share(contact && rules.option_is_on(), 1);
    return inputs;
  }

 private:
  NaiveHeadOn(bool portes, const Position& position) : portes_(portes) {
    for (int p = 1; p <= 25; ++p) {
      mine[p] = position.us.count(p);
      free[p] = position.us.pinned().contains(p) ? 0 : mine[p];
      theirs[25 - p] = position.them.count(p);
      their_free[25 - p] = position.them.pinned().contains(p) ? 0 : theirs[25 - p];
    }
    for (int p = 1; p <= 24; ++p) closed[p] = theirs[p] > 1 || free[p] < mine[p];
  }

  bool is_target(int p) const { return is_open(p) && their_free[p] == 1; }
  bool is_pin(int p) const { return their_free[p] < theirs[p]; }

  static int rearmost(const Counts& opponents) {
    int p = 0;
    while (p < 24 && opponents[p] == 0) ++p;
    return p;
  }

  void write_structure(std::int16_t* summary) const {
    const int last = last_of(free);
    const auto closed_among = [&](int low, int high) {
      return static_cast<int>(std::count(&closed[std::max(low, 0)], &closed[high] + 1, true));
    };
    const int length = wall(last - 12, last).first;
    summary[nn::kPipsToPass] =
        naive_share(pips_down_to(mine, std::max(rearmost(theirs) - 1, 0)), portes_ ? 200 : 360);
    summary[nn::kClosedAhead] = naive_share(closed_among(last - 12, last), 8);
    summary[nn::kLongestWall] = naive_share(length * length, 36);
    summary[nn::kEntryClosed] = naive_share(closed_among(19, 24) * closed_among(19, 24), 36);
    summary[nn::kLastTrapped] = naive_share(trapped_rolls(last), 36);
    int edge = 18;
    if (!portes_) {
      for (edge = 1; !is_pin(edge); ++edge) {
        if (edge == 24) return;
      }
    }
    Counts spare = free;
    if (portes_) std::fill(&spare[19], spare.end(), 0);
    summary[nn::kSparePips] =
        naive_share(pips_down_to(spare, portes_ ? 6 : std::max(edge, 6)), portes_ ? 100 : 200);
    summary[nn::kBackCheckers] = naive_share(checkers_above(mine, edge), portes_ ? 8 : 15);
  }

  /// Whether two checkers can come to the point, each by one die.
  bool pairs_on(int p, Dice dice) const {
    const auto has = [&](int from, int count) { return from <= 25 && free[from] >= count; };
    if (!is_open(p)) return false;
    if (dice.is_double()) {
      const bool enters = free[25] == 0 || (free[25] < 3 && is_open(25 - dice.high()));
      return enters && p + dice.high() < 25 && has(p + dice.high(), 2);
    }
    return has(p + dice.high(), 1) && has(p + dice.low(), 1) &&
           free[25] == (p + dice.high() == 25 ? 1 : 0);
  }

  void write_shots(std::int16_t* points, std::int16_t* summary) const {
    std::array<std::set<int>, kRollCount> landings;
    for (const Dice dice : kRolls) play(free, dice, &landings[dice.index()]);
    const auto rolls = [&](int least, auto counts) {
      return rolls_where([&](Dice dice) {
        int found = 0;
        for (int p = 1; p <= 24; ++p) found += counts(p, landings[dice.index()].contains(p), dice);
        return found >= least;
      });
    };
    const auto hit = [&](int p, bool lands, Dice) { return lands && is_target(p); };
    for (int blot = 1; blot <= 24; ++blot) {
      points[blot - 1] = naive_share(
          rolls(1, [&](int p, bool lands, Dice dice) { return p == blot && hit(p, lands, dice); }),
          36);
    }
    summary[nn::kAnyHit] = naive_share(rolls(1, hit), 36);
    summary[nn::kTwoTargets] = naive_share(rolls(2, hit), 36);
    summary[nn::kHomeHit] = naive_share(
        rolls(1, [&](int p, bool lands, Dice dice) { return p <= 6 && hit(p, lands, dice); }), 36);
    summary[nn::kPointOnBlot] = naive_share(
        rolls(1, [&](int p, bool, Dice dice) { return is_target(p) && pairs_on(p, dice); }), 36);
    summary[nn::kNewPoint] = naive_share(
        rolls(1,
              [&](int p, bool lands, Dice dice) {
                return p <= 8 && mine[p] < 2 && (pairs_on(p, dice) || (lands && free[p] == 1));
              }),
        36);
    if (last_of(mine) <= 6) return;
    summary[nn::kNoMove] =
        naive_share(36 - rolls(1, [](int, bool lands, Dice) { return lands; }), 36);
  }

  void write_dice(std::int16_t* inputs) const {
    for (int ahead = 1; ahead <= 12 && ahead < last_of(free); ++ahead) {
      inputs[nn::kFirstPointAhead + ahead - 1] = naive_share(closed[last_of(free) - ahead], 1);
    }
    if (mine[25] > 0 || last_of(mine) <= 6) return;
    const int attacker = rearmost(their_free);
    std::array keeping = {free, free, free};
    for (int p = 1; p <= 24; ++p) {
      const bool point = mine[p] > 1 && p > attacker;
      const bool hold = portes_ ? point && p >= 18 : is_pin(p);
      keeping[1][p] -= !hold ? 0 : portes_ ? 2 : 1;
      keeping[2][p] = keeping[1][p] - (point && !hold ? 2 : 0);
    }
    write_mobility(keeping, nn::kDieInputCount, inputs, inputs + nn::kFirstRollInput);

    const Counts& spare = keeping[2];
    const auto comes = [&](int p, int die, int count = 1) {
      return is_open(p) && p + die <= 24 && spare[p + die] >= count;
    };
    const auto is_safe = [&](int p) {
      return is_open(p) && (free[p] > 0 || p <= attacker || (!portes_ && is_target(p)));
    };
    const auto goes_safely = [&](int die) {
      return std::ranges::any_of(std::views::iota(1, 25),
                                 [&](int p) { return comes(p, die) && is_safe(p); });
    };
    for (int die = 1; die <= 6; ++die) {
      inputs[(die - 1) * nn::kDieInputCount + nn::kNoSafeMove] =
          naive_share(moves(free, die) > 0 && !goes_safely(die), 1);
    }
    inputs[nn::kFirstRollInput + nn::kUnsafe] =
        naive_share(rolls_where([&](Dice dice) {
                      const int a = dice.high();
                      const int b = dice.low();
                      bool safe = goes_safely(a) && goes_safely(b);
                      for (int p = 1; p <= 24; ++p) {
                        safe |= a == b ? comes(p, a, 2) : comes(p, a) && comes(p, b);
                        safe |= (comes(p, a) && is_safe(p - b)) || (comes(p, b) && is_safe(p - a));
                      }
                      return !safe && play(free, dice) > 0;
                    }),
                    36);
  }

  bool portes_;
};

class NaiveFevgaInputs : NaiveBoard {
 public:
  static nn::Tactics tactics(const Rules& rules, const Position& position) {
    const std::array sides = {NaiveFevgaInputs(position), NaiveFevgaInputs(position.flipped())};
    const bool contact = last_of(sides[0].mine) > 12 || last_of(sides[1].mine) > 12;
    nn::Tactics inputs{};
    for (const int i : {0, 1}) {
      std::int16_t* first = &inputs[i * nn::fevga::kPerSide];
      sides[i].write_race(sides[1 - i], i == 0 ? 1 : -1, first + nn::fevga::kFirstSummary);
      if (contact) sides[i].write(first, first + nn::fevga::kFirstSummary);
    }
    inputs[nn::fevga::kContact] = naive_share(contact, 1);
    inputs[nn::fevga::kOption] = naive_share(contact && rules.option_is_on(), 1);
    return inputs;
  }

 private:
  static int other_number(int p) { return (p + 11) % 24 + 1; }

  explicit NaiveFevgaInputs(const Position& position) {
    for (int p = 1; p <= 24; ++p) {
      free[p] = mine[p] = position.us.count(p);
      theirs[p] = position.them.count(p);
      closed[other_number(p)] = theirs[p] > 0;
    }
    if (mine[24] == 14 && checkers_above(mine, 11) == 15) free[24] = 0;
  }

  /// By the opponent's number.
  bool blocks(int their_p) const {
    return their_p >= 1 && their_p < last_of(theirs) && mine[other_number(their_p)] > 0;
  }

  void write(std::int16_t* inputs, std::int16_t* summary) const {
    namespace fevga = nn::fevga;
    std::array keeping = {free, free, free};
    Counts spare = mine;
    for (int p = 1; p <= 24; ++p) {
      const int q = other_number(p);
      if (!blocks(q)) continue;
      --spare[p];
      const bool in_wall =
          (blocks(q - 1) && (blocks(q - 2) || blocks(q + 1))) || (blocks(q + 1) && blocks(q + 2));
      keeping[1][p] -= free[p] > 0 && in_wall;
      keeping[2][p] -= free[p] > 0;
    }
    int blocked_moves = 0;
    for (int p = 1; p <= 24; ++p) {
      int blocked = 0;
      int reach = 0;
      for (int die = 1; die <= 6; ++die) {
        blocked += mine[p] > 0 && p > die && closed[p - die];
        reach += p + die <= 24 && keeping[2][p + die] > 0;
      }
      const bool wanted = mine[p] == 0 && !closed[p] && other_number(p) < last_of(theirs);
      inputs[fevga::kFirstBlocked + p - 1] = naive_share(blocked, 6);
      inputs[fevga::kFirstReach + p - 1] = naive_share(wanted ? reach : 0, 6);
      blocked_moves += blocked * mine[p];
    }
    const auto [length, lowest] = wall(1, last_of(mine));
    const int behind = checkers_above(mine, lowest);
    const bool first_is_out = mine[24] < 14 || checkers_above(mine, 11) < 15;
    summary[fevga::kFirstToGo] =
        first_is_out ? 0 : naive_share(pips_down_to(mine, 11) - 14 * 13, 13);
    summary[fevga::kPipsToPass] = naive_share(pips_down_to(mine, 12), 180);
    summary[fevga::kSparePips] = naive_share(pips_down_to(spare, 6), 200);
    summary[fevga::kBlockedMoves] = naive_share(blocked_moves, 60);
    summary[fevga::kWall] = naive_share(length * length, 36);
    summary[fevga::kBehindWall] = naive_share(length * behind, 60);
    summary[fevga::kPrimed] = length == 6 ? naive_share(3 + behind, 12) : 0;
    if (last_of(mine) <= 6) return;
    summary[fevga::kLastTrapped] = naive_share(trapped_rolls(last_of(mine)), 36);
    write_mobility(keeping, fevga::kPerDie, inputs + fevga::kFirstDie, inputs + fevga::kFirstRoll);
  }
};

}  // namespace tavli::test
