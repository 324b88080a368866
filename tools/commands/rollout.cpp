#include "engine/search/rollout.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/search.hpp"
#include "engine/support/error.hpp"
#include "engine/support/interrupt.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/query_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

struct RolloutJob {
  static constexpr std::int64_t kMostTrials = 100'000'000;
  /// The depth of the search that picks the candidates.
  static constexpr int kPickingPly = 2;

  QueryOptions queries;
  ModelChoice models;
  std::optional<std::int64_t> trials;
  std::optional<double> until_error;
  std::optional<int> ply;
  std::size_t top = 5;
  std::optional<int> threads;
  std::optional<std::uint64_t> seed;

  void declare(Command& command) {
    queries.declare(command);
    command.integer("--trials", trials, 2, kMostTrials, "Games for each play (default: 1296)");
    command.real("--until-stderr", until_error, 1e-5, 1,
                 "Go on until every standard error is this small, or --trials is reached");
    declare_ply(command, ply, 0);
    command.integer("--top", top, 1, 10'000, "Plays to roll out, the best at 2 ply (default: 5)");
    models.declare(command);
    declare_threads(command, threads);
    declare_seed(command, seed, "0");
    command.examples(
        {"tavli rollout plakoto 65 --top 3", "tavli rollout portes --until-stderr 0.001"});
  }

  int run() {
    models.load();
    ThreadPool pool(threads.value_or(usable_cores()));
    return queries.answer_all([&](Answer& answer) { solve(answer, pool); });
  }

  void solve(Answer& answer, ThreadPool& pool) const {
    const Query& query = answer.query;
    const Evaluator& evaluator = models.for_game(query.game);
    std::vector<Position> starts = {query.position};
    if (query.dice) {
      const std::vector<RatedPlay> plays = Search(answer.rules, evaluator, {kPickingPly}, &pool)
                                               .rank(query.position, *query.dice, top);
      starts.resize(std::min(top, plays.size()));
      for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = plays[i].after;
      answer.plays_left_out = plays.size() - starts.size();
    }
    const std::vector<RolloutResult> results = watch_rollout(answer.rules, evaluator, starts, pool);
    answer.model = evaluator.id();
    answer.trials = results.front().trials;
    answer.worth = {results.front().chances, ply.value_or(0), results.front().error};
    if (!query.dice) return;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      answer.plays.push_back(
          {starts[i], Worth{results[i].chances.flipped(), ply.value_or(0), results[i].error}});
    }
    std::ranges::stable_sort(answer.plays, std::greater(),
                             [](const PlayAnswer& play) { return equity(play.worth->chances); });
    answer.worth = answer.plays.front().worth;
  }

  /// Ctrl-C ends it with the trials so far.
  std::vector<RolloutResult> watch_rollout(const Rules& rules, const Evaluator& evaluator,
                                           const std::vector<Position>& starts,
                                           ThreadPool& pool) const {
    const RolloutSettings settings{trials.value_or(until_error ? kMostTrials : 1296),
                                   ply.value_or(0), seed.value_or(0), until_error};
    const InterruptGuard guard;
    const Stopwatch stopwatch;
    ProgressLine progress;
    const auto watch = [&](std::span<const RolloutResult> results) {
      progress.update([&] {
        const double error = std::ranges::max(results, {}, &RolloutResult::error).error;
        const double share = std::max(static_cast<double>(results[0].trials) / settings.trials,
                                      std::pow(until_error.value_or(0) / (error + 1e-9), 2));
        return fmt::format("{}  {} trials  ± {:.4f}  {} left", progress_bar(share),
                           results[0].trials, error,
                           format_duration(stopwatch.elapsed() * (1 / share - 1)));
      });
      return !interrupted();
    };
    return roll_out(rules, evaluator, starts, settings, pool, watch);
  }
};

}  // namespace

void add_rollout(Command& program) {
  program.add<RolloutJob>("rollout", "Rate a position or its plays by playing games out");
}

}  // namespace tavli::tools
