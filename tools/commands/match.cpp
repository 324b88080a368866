#include "tools/cli/contest_run.hpp"
#include "tools/commands/commands.hpp"

namespace tavli::tools {
namespace {

struct MatchJob {
  ContestOptions options{ContestKind::kMatch};

  void declare(Command& command) {
    options.declare(command);
    command.examples({"tavli match run builtin --games 10000",
                      "tavli match builtin,ply=1 builtin --game plakoto --sprt 0,0.02",
                      "tavli match builtin gnubg --hit-and-run --out results",
                      "tavli match builtin heuristic --to 7 --matches 100"});
  }

  int run() const { return run_contest(options); }
};

struct TournamentJob {
  ContestOptions options{ContestKind::kTournament};

  void declare(Command& command) {
    options.declare(command);
    command.examples({"tavli tournament builtin heuristic random --game portes",
                      "tavli tournament builtin run/snapshots/* --gauntlet --out results",
                      "tavli tournament --out results --resume --add newer",
                      "tavli tournament --merge shards/* --out whole"});
  }

  int run() const { return run_contest(options); }
};

}  // namespace

void add_match(Command& program) {
  program.add<MatchJob>("match", "Measure one player against another");
}

void add_tournament(Command& program) {
  program.add<TournamentJob>("tournament", "Rate several players by a round robin or a gauntlet");
}

}  // namespace tavli::tools
