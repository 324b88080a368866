#include "tools/api/sitting.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/support/error.hpp"

namespace tavli::api {

namespace {

SittingTerms with_games(SittingTerms terms) {
  if (terms.from && !terms.from->play.empty())
    throw InputError("--from takes a position and dice, but no play");
  if (!terms.games.empty()) return terms;
  terms.games.assign(kGames.begin(), kGames.end());
  if (terms.from)
    std::ranges::rotate(terms.games, std::ranges::find(terms.games, terms.from->game));
  if (terms.length == 0) terms.games.resize(1);
  return terms;
}

}  // namespace

Sitting::Sitting(SittingTerms terms)
    : terms_(with_games(std::move(terms))),
      record_{{"You", "tavli"}, terms_.length, {}, terms_.games} {
  if (terms_.two_people) record_.names = {"White", "Black"};
  record_.games.push_back({state().next_rules(terms_.rules, terms_.games), {}});
  if (!terms_.from) return;
  if (terms_.from->game != game().rules.game) {
    throw InputError("the position is of {}, but the first game is {}", title_of(terms_.from->game),
                     title_of(game().rules.game));
  }
  record_.games.back().start = terms_.from->position;
}

eval::MatchState Sitting::state() const {
  eval::MatchState state;
  for (const eval::GameRecord& played : record_.games) {
    if (const std::optional<Outcome> outcome = played.outcome()) state.add(*outcome);
  }
  return state;
}

bool Sitting::is_over() const {
  if (terms_.length > 0) return state().winner(terms_.length).has_value();
  return state().decided_games() >= terms_.games.size();
}

Awaits Sitting::awaits() const {
  if (game().outcome()) return is_over() ? Awaits::kNothing : Awaits::kNextGame;
  if (!seat_on_roll()) return Awaits::kStarter;
  if (!dice()) return Awaits::kDice;
  return is_person(*seat_on_roll()) ? Awaits::kPlay : Awaits::kEnginePlay;
}

void Sitting::expect(Awaits action) const {
  constexpr std::array kReasons = {"this game is over",        "it is not yet known who starts",
                                   "the dice must come first", "it is your turn",
                                   "it is tavli's turn",       "the last game is over"};
  if (awaits() != action) throw InputError("{}", kReasons[static_cast<int>(awaits())]);
}

Random Sitting::turn_random() const {
  return Random(terms_.seed).stream(record_.games.size()).stream(game().turns.size());
}

std::optional<std::array<int, 2>> Sitting::opening_throw() const {
  if (preferences.own_dice || !game().turns.empty() || state().starter() || is_set_up())
    return std::nullopt;
  Random random = turn_random().stream(1);
  const Dice dice = opening_roll(Opening::kShared, random);
  return random.chance(0.5) ? std::array{dice.high(), dice.low()}
                            : std::array{dice.low(), dice.high()};
}

std::optional<eval::Seat> Sitting::seat_on_roll() const {
  if (!game().turns.empty()) return game().turns.back().seat ^ 1;
  if (is_set_up()) return kPerson;
  if (const auto dice = opening_throw()) return (*dice)[0] > (*dice)[1] ? kPerson : kEngine;
  return starter_ ? starter_ : state().starter();
}

std::optional<Dice> Sitting::dice() const {
  if (game().outcome()) return std::nullopt;
  if (is_set_up() && terms_.from->dice) return terms_.from->dice;
  if (preferences.own_dice) return dice_;
  if (const auto dice = opening_throw(); dice && game().rules.opening == Opening::kShared) {
    return Dice((*dice)[0], (*dice)[1]);
  }
  Random random = turn_random().stream(2);
  return roll(random);
}

Question Sitting::question() const {
  return {{game().rules.game, game().position(), dice()},
          game().rules,
          state().score_for(seat_on_roll().value_or(kPerson), terms_.for_match ? terms_.length : 0,
                            terms_.games)};
}

std::optional<float> Sitting::tutors_warning(const Engine& engine, const Position& after) const {
  expect(Awaits::kPlay);
  const float loss = preferences.tutor ? engine.review(question(), after).loss : 0;
  return loss >= eval::kBlunderLoss ? std::optional(loss) : std::nullopt;
}

void Sitting::begin_game() {
  expect(Awaits::kNextGame);
  record_.games.push_back({state().next_rules(terms_.rules, terms_.games), {}});
}

void Sitting::name_starter(eval::Seat seat) {
  expect(Awaits::kStarter);
  starter_ = seat;
}

void Sitting::give_dice(Dice dice) {
  expect(Awaits::kDice);
  dice_ = dice;
}

void Sitting::play(const Position& after) {
  expect(Awaits::kPlay);
  const Plays legal = legal_plays(game().rules, game().position(), *dice());
  const auto play =
      std::ranges::find_if(legal, [&](const Position& p) { return same_result(p, after); });
  if (play == legal.end()) throw InputError("that is not a legal play");
  add_turn(*play);
}

void Sitting::let_engine_play(const Engine& engine) {
  expect(Awaits::kEnginePlay);
  add_turn(play_at_level(preferences.level, engine, question(), turn_random()));
}

int Sitting::cost_of_resigning(const Engine& engine) const {
  if (awaits() != Awaits::kDice || !is_person(*seat_on_roll())) expect(Awaits::kPlay);
  const Question now = question();
  constexpr float kRounding = 1e-3F;
  return now.stakes().value(engine.rate(now, {.ply = 1}).rating->chances) < -1 - kRounding ? 2 : 1;
}

void Sitting::resign(const Engine& engine) {
  const Outcome outcome = cost_of_resigning(engine) == 2 ? Outcome::kLose2 : Outcome::kLose1;
  record_.games.back().given_up = seat_on_roll() == 0 ? outcome : flipped(outcome);
  starter_.reset();
  dice_.reset();
}

void Sitting::add_turn(const Position& after) {
  record_.games.back().turns.push_back({*seat_on_roll(), game().position(), *dice(), after});
  starter_.reset();
  dice_.reset();
}

bool Sitting::undo() {
  if (std::exchange(record_.games.back().given_up, std::nullopt)) return true;
  std::vector<eval::TurnRecord>& turns = record_.games.back().turns;
  const auto last =
      std::ranges::find_if(turns | std::views::reverse, [&](const eval::TurnRecord& turn) {
        return preferences.own_dice ||
               (is_person(turn.seat) &&
                legal_plays(game().rules, turn.before, turn.dice).size() > 1);
      });
  if (last == turns.rend()) return false;
  turns.erase(last.base() - 1, turns.end());
  dice_.reset();
  return true;
}

}  // namespace tavli::api
