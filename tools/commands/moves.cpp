#include "tools/api/engine.hpp"
#include "tools/cli/query_options.hpp"
#include "tools/commands/commands.hpp"

namespace tavli::tools {
namespace {

struct MovesJob {
  QueryOptions queries;

  void declare(Command& command) {
    queries.declare(command);
    command.examples({"tavli moves portes 31", "tavli moves plakoto:24x13,18p,12/24x12,20,19,7 66",
                      "tavli moves --file positions.txt --json"});
  }

  int run() const { return queries.answer_all(api::Engine::moves); }
};

}  // namespace

void add_moves(Command& program) {
  program.add<MovesJob>("moves", "List every legal play");
}

}  // namespace tavli::tools
