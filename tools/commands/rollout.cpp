#include "tools/cli/options.hpp"
#include "tools/cli/query_options.hpp"
#include "tools/cli/watched.hpp"
#include "tools/commands/commands.hpp"

namespace tavli::tools {
namespace {

struct RolloutJob {
  QueryOptions queries;
  EngineOptions engine_options;
  api::RolloutOptions options;
  std::optional<int> ply;
  std::optional<std::uint64_t> seed;

  void declare(Command& command) {
    queries.declare(command);
    queries.declare_rating(command);
    command.integer("--trials", options.trials, 2, api::kMostTrials,
                    "Games for each play (default: 1296)");
    command.real("--until-stderr", options.until_stderr, 1e-5, 1,
                 "Go on until every standard error is this small, or --trials is reached");
    declare_ply(command, ply, 0);
    command.integer("--top", options.top, 1, api::kMostShown,
                    "Plays to roll out, the best at 2 ply (default: 5)");
    engine_options.declare(command);
    declare_seed(command, seed, "0");
    command.examples(
        {"tavli rollout plakoto 65 --top 3", "tavli rollout portes --until-stderr 0.001"});
  }

  int run() {
    options.ply = ply.value_or(options.ply);
    options.seed = seed.value_or(options.seed);
    const api::Engine engine = engine_options.make_engine();
    return queries.answer_all(
        [&](const api::Question& asked) { return watch_rollout(engine, asked, options); });
  }
};

}  // namespace

void add_rollout(Command& program) {
  program.add<RolloutJob>("rollout", "Rate a position or its plays by playing games out");
}

}  // namespace tavli::tools
