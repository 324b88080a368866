// What the shipped models are like, rather than how fast they are.

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "bench/workload.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/exact.hpp"
#include "engine/search/rollout.hpp"
#include "engine/search/search.hpp"
#include "engine/support/statistics.hpp"
#include "train/play/starts.hpp"

namespace tavli::bench {
namespace {

void report(benchmark::State& state, const std::map<std::string, RunningMean>& figures) {
  for (const auto& [name, figure] : figures) {
    state.counters[name] = figure.mean();
    state.counters[name + "_error"] = figure.standard_error();
  }
}

/// How games go. The starter's outcomes are those of a game's Description.
void self_play(benchmark::State& state) {
  const Game kind = game_of(state);
  std::map<std::string, RunningMean> figures;
  int index = 0;
  for ([[maybe_unused]] auto _ : state) {
    const eval::GameRecord game = real_game(kind, index++);
    const int points = points_of(*game.outcome());
    for (const Outcome outcome : kOutcomes) {
      figures[std::string(name_of(outcome))].add(game.outcome() == outcome);
    }
    figures["first_wins"].add(points > 0);
    figures["first_points"].add(points);
    figures["double_wins"].add(std::abs(points) == 2);
    figures["mother_endings"].add(game.position().them.occupied().any());
    figures["turns"].add(static_cast<double>(game.turns.size()));
  }
  report(state, figures);
}
BENCHMARK(self_play)->DenseRange(0, kLastGame)->Iterations(20'000)->Unit(benchmark::kMillisecond);

std::string kind_of(Portes /*game*/, const Position& position) {
  const auto& [us, them] = position;
  if (!HeadOn::has_contact(position)) {
    return us.off() == 0 && them.all_home() && !us.all_home() ? "saving_the_double" : "race";
  }
  if (us.off() > 0 && !us.all_home()) return "hit_in_the_bear_off";
  if ((us.made() & PointSet::between(19, 24)).size() >= 2 && us.pips() > them.pips() + 70) {
    return "back_game";
  }
  PointSet prime = HeadOn::closed(position) & PointSet::between(0, us.occupied().highest());
  for (int length = 1; length < 5; ++length) prime = prime & prime.down(1);
  return prime.any() ? "behind_a_prime" : "other";
}

std::string kind_of(Plakoto /*game*/, const Position& position) {
  const auto& [us, them] = position;
  constexpr PointSet kDeep = PointSet::between(19, 24);
  if (!HeadOn::has_contact(position)) return "race";
  if ((us.pinned() | them.pinned()).contains(kMotherPoint)) return "held_mother";
  if ((us.pinned() & kDeep).any() && (them.pinned() & kDeep).any()) {
    return "deep_pins_on_both_sides";
  }
  const bool holds_a_pin =
      them.pinned().any() && HeadOn::across(them.pinned().highest()) > kHomeEdge;
  return holds_a_pin && us.pips(HeadOn::across(them.pinned().highest())) < 8 ? "pin_to_let_go"
                                                                             : "other";
}

std::string kind_of(Fevga /*game*/, const Position& position) {
  if (!Fevga::has_contact(position)) return "race";
  const auto is_primed = [](const Position& view) {
    PointSet prime = Fevga::closed(view) & PointSet::between(0, view.us.occupied().highest());
    for (int length = 1; length < 6; ++length) prime = prime & prime.down(1);
    return prime.any() ? 1 : 0;
  };
  return std::array{"other", "one_prime",
                    "two_primes"}[is_primed(position) + is_primed(position.flipped())];
}

/// For each kind of position, how far on average the network's equity is from its own 2-ply search.
/// The positions come from games out of varied starts.
void blind_spots(benchmark::State& state) {
  constexpr int kEach = 400;
  const Rules rules = rules_of(game_of(state));
  Greedy greedy(rules, model_of(rules.game));
  Search search(rules, model_of(rules.game), {2});
  Random random(99);
  std::map<std::string, RunningMean> gaps;
  for ([[maybe_unused]] auto _ : state) {
    std::map<std::string, std::vector<Position>> seen;
    for (Position position = train::varied_start(rules, random); !is_tabled(position);
         position = greedy.best_play(position, roll(random), kPoints).after) {
      seen[with_game(rules.game, [&](auto game) { return kind_of(game, position); })].push_back(
          position);
    }
    // One of each kind from a game, so that they are independent.
    for (const auto& [kind, positions] : seen) {
      if (gaps[kind].count() == kEach) continue;
      const Position& position = positions[random.below(static_cast<int>(positions.size()))];
      gaps[kind].add(
          std::abs(equity(greedy.rate(position)) - equity(search.rate(position, kPoints).chances)));
    }
  }
  report(state, gaps);
}
BENCHMARK(blind_spots)->DenseRange(0, kLastGame)->Iterations(5000)->Unit(benchmark::kMillisecond);

/// A late position from a real game with a few checkers put elsewhere, as a user might type it.
Position typed_late_position(const Rules& rules, int index) {
  Random random = Random(98).stream(index);
  const std::vector<eval::TurnRecord> turns = real_game(rules.game, index).turns;
  const int count = static_cast<int>(turns.size());
  const Position& late = turns[count - 1 - random.below(count / 2 + 1)].before;
  return train::with_a_few_moved(rules, late, random);
}

/// How far `rate` is from a rollout on such positions, root mean square. The rollouts' own `noise`
/// is part of that. The label is the position that it misses most.
void typed_late(benchmark::State& state) {
  const Rules rules = rules_of(game_of(state));
  const SharedEvaluator model = judged_model(state);
  if (!model) return;
  ThreadPool pool(usable_cores());
  RunningMean squares;
  RunningMean noise;
  double worst = 0;
  int index = 0;
  for ([[maybe_unused]] auto _ : state) {
    const Position position = typed_late_position(rules, index++);
    const RolloutSettings settings{.trials = 36, .seed = static_cast<std::uint64_t>(index)};
    const RolloutResult truth = roll_out(rules, *model, {&position, 1}, settings, pool).front();
    const Rating rating = Search(rules, *model, {2}, &pool).rate(position, kPoints);
    const double miss = equity(rating.chances) - equity(truth.chances);
    squares.add(miss * miss);
    noise.add(truth.error * truth.error);
    if (std::abs(miss) <= worst) continue;
    worst = std::abs(miss);
    state.SetLabel(fmt::format("{} by {:+.2f}", format_position(rules.game, position), miss));
  }
  state.counters["rms"] = std::sqrt(squares.mean());
  state.counters["rms_error"] = squares.standard_error() / (2 * std::sqrt(squares.mean()));
  state.counters["noise"] = std::sqrt(noise.mean());
}
BENCHMARK(typed_late)->DenseRange(0, kLastGame)->Iterations(1500)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tavli::bench
