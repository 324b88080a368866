#include "engine/support/line_reader.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/terminal.hpp"
#include "tools/ubgi/ubgi_engine.hpp"

namespace tavli::tools {
namespace {

struct EngineJob {
  EngineOptions engine_options;
  Rules rules;
  bool ban = false;
  std::optional<int> ply;
  std::optional<std::uint64_t> seed;

  void declare(Command& command) {
    declare_ply(command, ply, 2);
    declare_rules(command, rules);
    command.flag("--no-hit-and-run", ban, "Portes: start with the ban, and not as backgammon");
    engine_options.declare(command);
    declare_seed(command, seed, "none, since a search throws no dice");
    command.examples({"tavli match builtin,ply=2 'exec:other/tavli engine'"});
  }

  int run() {
    rules.options[kBackgammon.game] |= !ban;
    ubgi::UbgiEngine engine({"tavli " TAVLI_VERSION, rules, ply}, engine_options.make_engine());
    LineReader input("-");
    while (const std::optional<Line> line = input.next()) {
      const std::optional<std::string> answer = engine.answer(line->text);
      if (!answer) break;
      print(*answer);
      flush_output();
    }
    return 0;
  }
};

}  // namespace

void add_engine(Command& program) {
  program.add<EngineJob>("engine", "Speak UBGI 0.2 on standard input and output");
}

}  // namespace tavli::tools
