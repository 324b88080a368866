// Whole commands, as a user runs them.

#include <cmath>
#include <cstdlib>
#include <functional>

#include <fmt/format.h>

#include "bench/workload.hpp"
#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/statistics.hpp"
#include "engine/support/temporary_folder.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_writer.hpp"

namespace tavli::bench {
namespace {

std::string tavli_output(std::string_view words, const std::string& last) {
  std::vector<std::string> command = {TAVLI_PROGRAM};
  for (const std::string_view word : split_words(words)) command.emplace_back(word);
  command.push_back(last);
  return output_of(command);
}

/// Times two things in turn, and reports how many times as fast the first is.
template <class Fast, class Slow>
void race(benchmark::State& state, const std::string& ratio, Fast fast, Slow slow) {
  double first = 0;
  double second = 0;
  for ([[maybe_unused]] auto _ : state) {
    first += seconds_for(fast);
    second += seconds_for(slow);
  }
  state.counters["seconds"] = first / state.iterations();
  state.counters[ratio] = second / first;
}

/// From nothing to a first answer at 0 ply.
void start_up(benchmark::State& state) {
  race(
      state, "times_gnubg",
      [] { number_after(tavli_output("rate portes 31 --ply", "0"), "8/5 6/"); },
      [] {
        number_after(gnubg_output("set evaluation chequerplay evaluation plies 0\nnew game\n"
                                  "set dice 3 1\nhint\n"),
                     "8/5 6/");
      });
}
BENCHMARK(start_up)->Iterations(20)->Unit(benchmark::kMillisecond);

/// The whole of `rate` as a person runs it: ten plays at 2 ply, on every core.
void rate_table(benchmark::State& state) {
  const Game game = game_of(state);
  const std::vector<eval::TurnRecord> turns = real_decisions(game, state.max_iterations);
  std::vector<double> times;
  for ([[maybe_unused]] auto _ : state) {
    const eval::TurnRecord& turn = turns[times.size()];
    const std::string query = format_position(game, turn.before) + " " + format_dice(turn.dice);
    times.push_back(
        seconds_for([&] { number_after(tavli_output("rate --model builtin", query), "%"); }));
  }
  std::ranges::sort(times);
  state.counters["median_ms"] = 1e3 * times[times.size() / 2];
  state.counters["most_ms"] = 1e3 * times.back();
}
BENCHMARK(rate_table)->DenseRange(0, kLastGame)->Iterations(200)->Unit(benchmark::kMillisecond);

/// How much sooner a 0-ply rollout of the best play reaches a given error: the ratio of time ×
/// variance.
void rollout(benchmark::State& state) {
  const std::vector<eval::TurnRecord> turns = real_decisions(kBackgammon.game, 500);
  double ours = 0;
  double theirs = 0;
  std::size_t next = 5;
  for ([[maybe_unused]] auto _ : state) {
    while (!has_contact(kBackgammon.game, turns[next].before)) ++next;
    const eval::TurnRecord& turn = turns[std::exchange(next, next + 23)];
    const std::string id = format_gnubg_id(turn.before);
    const std::string dice = fmt::format("{} {}", turn.dice.high(), turn.dice.low());
    std::string text;
    double seconds = seconds_for([&] {
      text = tavli_output("rollout --hit-and-run --trials 216 --top 1 --threads 1 --json",
                          fmt::format("{} {}", id, dice));
    });
    ours += seconds * std::pow(number_after(text, "\"stderr\":"), 2);
    seconds = seconds_for([&] {
      text = gnubg_output(
          fmt::format("set rollout trials 216\nset rollout cubeful off\nset rollout varredn on\n"
                      "set rollout chequerplay plies 0\nset rollout chequerplay cubeful off\n"
                      "set rollout cubedecision plies 0\nset rollout cubedecision cubeful off\n"
                      "set evaluation chequerplay evaluation plies 0\n"
                      "new game\nset turn 1\nset board {}\nset dice {}\nhint 1\n"
                      "cmark move set rollout 1\nanalyse rollout move\nhint 500\n",
                      id, dice));
    });
    // The errors are on a line in brackets, the equity's after "CL".
    theirs += seconds * std::pow(number_after(text.substr(text.find("\n[")), "CL"), 2);
  }
  state.counters["times_gnubg"] = theirs / ours;
}
BENCHMARK(rollout)->Iterations(8)->Unit(benchmark::kSecond);

/// The scatter of repeated rollouts, as a multiple of the standard error that they state.
void rollout_scatter(benchmark::State& state) {
  RunningMean equities;
  RunningMean variances;
  for ([[maybe_unused]] auto _ : state) {
    const std::string text =
        tavli_output("rollout portes --trials 72 --json --seed", std::to_string(equities.count()));
    equities.add(number_after(text, "\"equity\":"));
    variances.add(std::pow(number_after(text, "\"stderr\":"), 2));
  }
  state.counters["scatter_over_error"] = std::sqrt(equities.variance() / variances.mean());
}
BENCHMARK(rollout_scatter)->Iterations(100)->Unit(benchmark::kSecond);

/// Analysis at 2 ply on one thread: of the record that TAVLI_BENCH_MATCH names, or of five games.
void analysis(benchmark::State& state) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "match.mat";
  eval::MatchRecord match{{"A", "B"}, 0, {}};
  for (int index = 0; index < 5; ++index) match.games.push_back(real_game(kBackgammon.game, index));
  const char* named = std::getenv("TAVLI_BENCH_MATCH");
  replace_file(file, named != nullptr ? read_file(named, 1 << 20) : write_mat(match));
  race(
      state, "times_gnubg",
      [&] { number_after(tavli_output("analyse --hit-and-run --threads 1", file), " turns at "); },
      [&] {
        number_after(gnubg_output(fmt::format(
                         "set analysis cube off\nset analysis chequerplay evaluation plies 2\n"
                         "set analysis chequerplay evaluation cubeful off\n{}import mat \"{}\"\n"
                         "analyse match\nshow statistics match\n",
                         our_filters_for_gnubg("analysis"), file.string())),
                     "Unforced moves");
      });
}
BENCHMARK(analysis)->Iterations(1)->Unit(benchmark::kSecond);

void race_threads(benchmark::State& state, const std::function<std::string()>& command) {
  const auto on = [&](const char* threads) {
    return [&, threads] {
      number_after(tavli_output(command() + " --json --threads", threads), "\"games\":");
    };
  };
  race(state, "speed_up", on("2"), on("1"));
}

void match_threads(benchmark::State& state) {
  race_threads(state, [] { return "match builtin builtin --game portes --games 600 --seed 1"; });
}
BENCHMARK(match_threads)->Iterations(8)->Unit(benchmark::kSecond);

/// It needs the trainer to be built.
void training_threads(benchmark::State& state) {
  const TemporaryFolder folder;
  int runs = 0;
  race_threads(state, [&] {
    return fmt::format("train portes --from builtin --games 3200 --seed 1 --out {}/{}",
                       folder.path().string(), ++runs);
  });
}
BENCHMARK(training_threads)->Iterations(2)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace tavli::bench
