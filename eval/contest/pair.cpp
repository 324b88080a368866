#include "eval/contest/pair.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/luck.hpp"
#include "engine/support/text.hpp"
#include "eval/records/match_state.hpp"

namespace tavli::eval {
namespace {

// A play is an overrun if it takes this share of its time, and then more than a busy machine
// explains.
constexpr double kOverrunShare = 1.1;
constexpr Seconds kOverrunGrace{0.02};

constexpr Stakes for_seat(Seat seat, const Stakes& of_seat_0) {
  return seat == 0 ? of_seat_0 : of_seat_0.flipped();
}

/// Runs the games of one pair.
class Referee {
 public:
  Referee(const Terms& terms, const std::array<Contender*, 2>& seats, const Evaluators& judges,
          std::stop_token stop)
      : terms_(terms), seats_(seats), judges_(judges), stop_(std::move(stop)) {}

  PlayedPair play(std::int64_t index, Random random) {
    if (terms_.match_length == 0) {
      const GameRecord game = first_game(terms_, index);
      MatchRecord& record = new_record();
      for (const Seat starter : {0, 1})
        record.games.push_back(play_game(game, {}, starter, random));
    } else {
      play_match(0, random);
      if (2 * index + 1 < terms_.count) play_match(1, random);
    }
    return std::move(played_);
  }

 private:
  MatchRecord& new_record() {
    return played_.records.emplace_back(
        MatchRecord{{seats_[0]->entrant->name, seats_[1]->entrant->name}, terms_.match_length, {}});
  }

  /// In the pair's second match, `swap` is 1 and every opening throw goes the other way.
  void play_match(int swap, Random random) {
    MatchRecord& record = new_record();
    record.order = terms_.games;
    MatchState state;
    while (!state.winner(terms_.match_length)) {
      Random game_random = random.stream(record.games.size());
      const Seat thrown = game_random.below(2) ^ swap;
      const MatchStakes stakes =
          match_stakes(*state.score_for(0, terms_.match_length, terms_.games));
      record.games.push_back(play_game({state.next_rules(terms_.rules, terms_.games), {}}, stakes,
                                       state.starter().value_or(thrown), game_random));
      state.add(*record.games.back().outcome());
    }
    ++played_.result.matches_won[*state.winner(terms_.match_length)];
  }

  /// `match` is for seat 0. In a game on its own, it has points at stake and no unit.
  GameRecord play_game(GameRecord game, const MatchStakes& match, Seat starter, Random random) {
    const Rules& rules = game.rules;
    Seat seat = 0;
    try {
      for (; seat < 2; ++seat) {
        begin_game(seat, rules, for_seat(seat, match.stakes), random.stream(seat == starter));
      }
      for (seat = starter; !game.outcome(); seat ^= 1) {
        if (stop_.stop_requested()) throw Stopped();
        const Position position = game.position();
        const Dice dice = game.turns.empty() ? opening_roll(rules.opening, random) : roll(random);
        game.turns.push_back({seat, position, dice, ask(seat, rules, position, dice)});
      }
    } catch (const Fault& fault) {
      if (!terms_.forfeit) throw;
      seats_[seat]->player.reset();
      ++played_.result.faults[seat];
      played_.forfeits.emplace_back(fault.what());
      game.given_up = seat == 0 ? Outcome::kLose2 : Outcome::kWin2;
    }
    const Chances luck = judges_.empty() || game.given_up
                             ? Chances()
                             : judge(game, terms_.for_match ? match.stakes : kPoints);
    played_.result.games.push_back(
        {*game.outcome(), equity(luck),
         luck[Outcome::kWin1] + luck[Outcome::kWin2] + luck[Outcome::kTie] / 2,
         match.unit * match.stakes.value(luck)});
    return game;
  }

  void begin_game(Seat seat, const Rules& rules, const Stakes& stakes, Random random) {
    Contender& contender = *seats_[seat];
    try {
      if (!contender.player) contender.player = contender.entrant->make_player();
      contender.player->begin_game(rules, stakes, random);
    } catch (const PlayerError& error) {
      throw Fault(contender.entrant->name, error.what(),
                  format_position(rules.game, starting_position(rules.game)), "");
    }
  }

  Position ask(Seat seat, const Rules& rules, const Position& position, Dice dice) {
    generate_plays(rules, position, dice, legal_);
    if (legal_.size() == 1) return legal_.front();
    try {
      const Stopwatch stopwatch;
      const Position after = seats_[seat]->player->choose(position, dice);
      const Seconds taken = stopwatch.elapsed();
      const std::optional<Seconds> allowed = seats_[seat]->entrant->movetime;
      played_.result.overruns[seat] += allowed && taken > *allowed * kOverrunShare + kOverrunGrace;
      played_.result.seconds[seat] += taken.count();
      ++played_.result.decisions[seat];
      const auto play =
          std::ranges::find_if(legal_, [&](const Position& p) { return same_result(p, after); });
      if (play == legal_.end()) throw PlayerError("made an illegal play");
      return *play;
    } catch (const PlayerError& error) {
      throw Fault(seats_[seat]->entrant->name, error.what(), format_position(rules.game, position),
                  format_dice(dice));
    }
  }

  /// The luck of seat 0, less that of seat 1.
  Chances judge(const GameRecord& game, const Stakes& stakes) {
    Greedy judge(game.rules, evaluator_for(judges_, game.rules.game));
    Chances total;
    for (const TurnRecord& turn : game.turns) {
      const bool doubles = &turn != game.turns.data() || game.rules.opening != Opening::kShared;
      const Stakes theirs = for_seat(turn.seat, stakes);
      const std::uint64_t key =
          turn.before.hash() ^
          scramble(std::bit_cast<std::uint64_t>(std::array{theirs.win2, theirs.lose2})) ^
          scramble((static_cast<int>(game.rules.game) * kRollCount + turn.dice.index()) * 2 +
                   doubles);
      const auto [luck, is_new] = judged_.try_emplace(key);
      if (is_new) luck->second = luck_of(judge, turn.before, turn.dice, theirs, doubles);
      total += turn.seat == 0 ? luck->second : luck->second.flipped();
    }
    return total;
  }

  const Terms& terms_;
  std::array<Contender*, 2> seats_;
  const Evaluators& judges_;
  std::stop_token stop_;
  PlayedPair played_;
  Plays legal_;
  // The two games of a pair are the same until the players first disagree.
  std::unordered_map<std::uint64_t, Chances> judged_;
};

}  // namespace

Fault::Fault(std::string name, std::string reason, std::string position_text, std::string dice_text)
    : std::runtime_error(fmt::format("the player {} {}, at {}{}{}", quote(name), reason,
                                     position_text, dice_text.empty() ? "" : " ", dice_text)),
      player(std::move(name)),
      cause(std::move(reason)),
      position(std::move(position_text)),
      dice(std::move(dice_text)) {}

GameRecord first_game(const Terms& terms, std::int64_t index) {
  if (terms.positions.empty())
    return {terms.rules.for_game(terms.games[index % terms.games.size()]), {}};
  const auto& [game, position] = terms.positions[index % terms.positions.size()];
  return {{game, terms.rules.options}, {}, position};
}

PlayedPair play_pair(const Terms& terms, const std::array<Contender*, 2>& seats,
                     const Evaluators& judges, std::int64_t index, Random random,
                     const std::stop_token& stop) {
  return Referee(terms, seats, judges, stop).play(index, random);
}

}  // namespace tavli::eval
