#include "engine/rules/plays.hpp"
#include "engine/support/error.hpp"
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

  int run() const {
    return queries.answer_all([](Answer& answer) {
      const Query& query = answer.query;
      if (!query.dice) throw InputError("moves needs dice after the position, like 31");
      for (const Position& after : legal_plays(answer.rules, query.position, *query.dice)) {
        answer.plays.push_back({after, std::nullopt});
      }
    });
  }
};

}  // namespace

void add_moves(Command& program) {
  program.add<MovesJob>("moves", "List every legal play");
}

}  // namespace tavli::tools
