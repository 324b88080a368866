// A quick judge of models, and so of recipes: their errors on fixed, rolled-out decisions.

#include <cmath>
#include <map>

#include <Eigen/Core>
#include <fmt/format.h>

#include "bench/decisions/decision.hpp"
#include "bench/workload.hpp"
#include "engine/search/search.hpp"
#include "engine/support/statistics.hpp"

namespace tavli::bench {
namespace {

/// A model's errors in one decision.
struct Errors {
  double loss = 0;   ///< Of the play that it picks.
  double gap = 0;    ///< The standard deviation of its errors in equity, between the plays.
  double level = 0;  ///< The size of the error that the plays share.
};

Errors errors_in(const Decision& decision, Search& search) {
  Eigen::ArrayXd rated(decision.plays.size());
  Eigen::ArrayXd labels(rated.size());
  for (Eigen::Index i = 0; i < rated.size(); ++i) {
    rated[i] = -equity(search.rate(decision.plays[i].after, kPoints).chances);
    labels[i] = decision.plays[i].equity;
  }
  Eigen::Index picked = 0;
  rated.maxCoeff(&picked);
  const double level = (rated - labels).mean();
  return {labels.maxCoeff() - labels[picked],
          std::sqrt((rated - labels - level).square().sum() / (rated.size() - 1)), std::abs(level)};
}

/// Judges a model at the second argument's ply.
void decision_loss(benchmark::State& state) {
  const Rules rules = rules_of(game_of(state));
  const SharedEvaluator evaluator = judged_model(state);
  if (!evaluator) return;
  const Limits limits{.ply = static_cast<int>(state.range(1))};
  Search search(rules, *evaluator, limits);
  Search builtin(rules, model_of(rules.game), limits);
  const std::vector<Decision> decisions =
      read_decisions(rules, fmt::format("{}/{}.tsv", TAVLI_DECISIONS_DIR, name_of(rules.game)));
  RunningMean loss;
  RunningMean gain;
  RunningMean gaps;
  RunningMean levels;
  for ([[maybe_unused]] auto _ : state) {
    for (const Decision& decision : decisions) {
      const Errors errors = errors_in(decision, search);
      loss.add(errors.loss);
      gain.add(errors_in(decision, builtin).loss - errors.loss);
      gaps.add(errors.gap);
      levels.add(errors.level);
    }
  }
  state.counters["loss"] = loss.mean();
  state.counters["gain"] = gain.mean();
  state.counters["gain_error"] = gain.standard_error();
  state.counters["gap_miss"] = gaps.mean();
  state.counters["level_miss"] = levels.mean();
}
BENCHMARK(decision_loss)
    ->ArgsProduct({benchmark::CreateDenseRange(0, kLastGame, 1), {0, 1}})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace tavli::bench
