#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "bench/workload.hpp"
#include "engine/match/match_score.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/search.hpp"
#include "engine/support/statistics.hpp"
#include "eval/players/gnubg_player.hpp"

namespace tavli::bench {
namespace {

/// The same decisions at the ply of the argument, on one thread, beside gnubg with our filters.
void decisions(benchmark::State& state) {
  constexpr std::size_t kBatch = 20;
  const int ply = static_cast<int>(state.range(0));
  const Rules rules = kBackgammon;
  const std::vector<eval::TurnRecord> turns =
      real_decisions(rules.game, kBatch * state.max_iterations);
  const auto gnubg = eval::make_gnubg_player(
      {{eval::find_gnubg()}}, {.ply = ply, .commands = our_filters_for_gnubg("evaluation")});
  gnubg->begin_game(rules, kPoints, Random(0));
  Search search(rules, model_of(rules.game), {ply});
  std::span rest = turns;
  double ours = 0;
  double theirs = 0;
  for ([[maybe_unused]] auto _ : state) {
    const std::span batch = std::exchange(rest, rest.subspan(kBatch)).first(kBatch);
    ours += seconds_for([&] {
      for (const eval::TurnRecord& turn : batch) search.choose(turn.before, turn.dice, kPoints);
    });
    theirs += seconds_for([&] {
      for (const eval::TurnRecord& turn : batch) gnubg->choose(turn.before, turn.dice);
    });
  }
  state.counters["ms"] = 1e3 * ours / turns.size();
  state.counters["gnubg_ms"] = 1e3 * theirs / turns.size();
  state.counters["times_gnubg"] = theirs / ours;
}
BENCHMARK(decisions)->DenseRange(0, 2)->Iterations(100)->Unit(benchmark::kSecond);

/// What choosing at 0 ply loses in races, in the eyes of 2 ply without pruning. Plain races are
/// common, so only every tenth game's count. The label is the decision that loses most.
void races(benchmark::State& state) {
  const Rules rules = rules_of(game_of(state));
  const SharedEvaluator model = judged_model(state);
  if (!model) return;
  Search quick(rules, *model, {0});
  ThreadPool pool(usable_cores());
  Search deep(rules, *model, {2}, &pool, Pruning::none());
  std::map<std::string, RunningMean> losses;
  float worst = 0;
  int games = 0;
  for ([[maybe_unused]] auto _ : state) {
    for (const auto& [seat, before, dice, after] : real_game(rules.game, games++).turns) {
      if (has_contact(rules.game, before) || legal_plays(rules, before, dice).size() == 1) continue;
      const Position choice = quick.choose(before, dice, kPoints);
      const Chances chances = quick.rate(choice, kPoints).chances;
      const float doubles = chances[Outcome::kWin2] + chances[Outcome::kLose2];
      const bool at_stake = doubles > 0.01F && doubles < 0.99F;
      if (!at_stake && games % 10 != 0) continue;
      const float loss = deep.review(before, dice, kPoints, choice).loss;
      losses[at_stake ? "double_at_stake" : "plain"].add(loss);
      if (loss <= worst) continue;
      worst = loss;
      state.SetLabel(fmt::format("{} {} by {:.3f}", format_position(rules.game, before),
                                 format_dice(dice), loss));
    }
  }
  for (const auto& [kind, loss] : losses) {
    state.counters[kind] = loss.mean();
    state.counters[kind + "_error"] = loss.standard_error();
  }
}
BENCHMARK(races)->DenseRange(0, kLastGame)->Iterations(1500)->Unit(benchmark::kMillisecond);

/// What each kind of pruning loses at 2 ply, in the eyes of the search without any. With a second
/// argument, such as 66 or 56, that is in match chance at this score in the Greek match to 7.
void pruning(benchmark::State& state) {
  const Rules rules = rules_of(game_of(state));
  const Evaluator& model = model_of(rules.game);
  const int score = static_cast<int>(state.range(1));
  const MatchStakes match = score == 0 ? MatchStakes{kPoints, 0, 1}
                                       : match_stakes({7,
                                                       score / 10,
                                                       score % 10,
                                                       {kGames.begin(), kGames.end()},
                                                       static_cast<std::size_t>(rules.game)});
  std::map<std::string, Pruning> kinds = {{"both", {}}};
  if (score == 0) {
    kinds.insert(
        {{"filters", {Pruning().filters, kEveryPlay}}, {"scout", {Pruning::none().filters}}});
  } else {
    kinds["unwidened"].widening = 0;
  }
  // Every fifth, so that they come from more games.
  const std::vector<eval::TurnRecord> turns = real_decisions(rules.game, 5 * state.max_iterations);
  ThreadPool pool(usable_cores());
  std::size_t next = 0;
  for ([[maybe_unused]] auto _ : state) {
    const eval::TurnRecord& turn = turns[std::exchange(next, next + 5)];
    const Stakes& stakes = match.stakes;
    const std::vector<RatedPlay> truth =
        Search(rules, model, {2}, &pool, Pruning::none()).rank(turn.before, turn.dice, stakes);
    for (const auto& [name, kind] : kinds) {
      const Position choice =
          Search(rules, model, {2}, &pool, kind).choose(turn.before, turn.dice, stakes);
      const RatedPlay& chosen = *std::ranges::find(truth, choice, &RatedPlay::after);
      state.counters[name].value +=
          match.unit * (stakes.value(truth[0].chances) - stakes.value(chosen.chances)) /
          state.max_iterations;
    }
  }
}
BENCHMARK(pruning)
    ->ArgsProduct({benchmark::CreateDenseRange(0, kLastGame, 1), {0, 66, 56}})
    ->Iterations(500)
    ->Unit(benchmark::kMillisecond);

/// Counts the positions that a search has rated.
class CountingEvaluator final : public Evaluator {
 public:
  explicit CountingEvaluator(const Evaluator& inner) : inner_(inner) {}

  Game game() const override { return inner_.game(); }
  std::string id() const override { return inner_.id(); }

  void evaluate(const Rules& rules, std::span<const Position> positions,
                std::span<Chances> chances) const override {
    nodes_ += positions.size();
    inner_.evaluate(rules, positions, chances);
  }

  void shortlist(const Rules& rules, Plays& plays, float breadth) const override {
    inner_.shortlist(rules, plays, breadth);
  }

  std::size_t nodes() const { return nodes_; }

 private:
  const Evaluator& inner_;
  mutable std::size_t nodes_ = 0;
};

/// A fixed search. A commit that changes its node count changes play. Floats are summed in an order
/// that follows the vectors' width, so it keeps to AVX2.
void signature(benchmark::State& state) {
  const KeepToAvx2 avx2;
  const Game game = game_of(state);
  const std::vector<eval::TurnRecord> turns = real_decisions(game, 200);
  const CountingEvaluator counter(model_of(game));
  Search search(rules_of(game), counter, {2});
  for ([[maybe_unused]] auto _ : state) {
    for (const eval::TurnRecord& turn : turns) search.choose(turn.before, turn.dice, kPoints);
  }
  state.SetLabel(fmt::format("{}, {} nodes", name_of(game), counter.nodes()));
}
BENCHMARK(signature)->DenseRange(0, kLastGame)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Decisions at 3 ply on two threads, against one.
void search_threads(benchmark::State& state) {
  const Rules rules = kBackgammon;
  const std::vector<eval::TurnRecord> turns = real_decisions(rules.game, state.max_iterations);
  ThreadPool pool(2);
  auto turn = turns.begin();
  double one = 0;
  double two = 0;
  for ([[maybe_unused]] auto _ : state) {
    const auto decide = [&](ThreadPool* threads) {
      return seconds_for([&] {
        Search(rules, model_of(rules.game), {3}, threads).choose(turn->before, turn->dice, kPoints);
      });
    };
    one += decide(nullptr);
    two += decide(&pool);
    ++turn;
  }
  state.counters["one_thread_ms"] = 1e3 * one / turns.size();
  state.counters["speed_up"] = one / two;
}
BENCHMARK(search_threads)->Iterations(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tavli::bench
