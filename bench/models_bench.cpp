// What the shipped models are like, rather than how fast they are.

#include <cmath>
#include <map>

#include "bench/workload.hpp"
#include "engine/support/statistics.hpp"

namespace tavli::bench {
namespace {

void report(benchmark::State& state, const std::map<std::string, RunningMean>& figures) {
  for (const auto& [name, figure] : figures) {
    state.counters[name] = figure.mean();
    state.counters[name + "_error"] = figure.standard_error();
  }
}

/// The figures that are published for other Plakoto programs.
void plakoto_self_play(benchmark::State& state) {
  std::map<std::string, RunningMean> figures;
  int index = 0;
  for ([[maybe_unused]] auto _ : state) {
    const eval::GameRecord game = real_game(Game::kPlakoto, index++);
    const int points = points_of(*game.outcome());
    figures["first_wins"].add(points > 0);
    figures["first_points"].add(points);
    figures["double_wins"].add(std::abs(points) == 2);
    figures["mother_endings"].add(game.position().them.occupied().any());
    figures["turns"].add(static_cast<double>(game.turns.size()));
  }
  report(state, figures);
}
BENCHMARK(plakoto_self_play)->Iterations(20'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tavli::bench
