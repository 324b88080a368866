#include "engine/support/error.hpp"
#include "tools/commands/commands.hpp"

namespace tavli::tools {
namespace {

void declare_commands(Command& program) {
  for (const auto add :
       {add_moves, add_rate, add_rollout, add_play, add_serve, add_analyse, add_train, add_compare,
        add_selfplay, add_model, add_match, add_tournament, add_engine}) {
    add(program);
  }
  program.examples({"tavli rate plakoto 65", "tavli play portes", "tavli serve",
                    "tavli train plakoto --out run --time 8h", "tavli match run builtin",
                    "tavli rate --help"});
}

int run_program(const std::vector<std::string>& arguments) {
  hand_over(arguments);
  const std::optional<int> status =
      parse_command_line("tavli", "An engine for Greek backgammon: Portes, Plakoto and Fevga.",
                         arguments, declare_commands);
  if (!status) throw InputError("no command given: try tavli rate plakoto 65, or see tavli --help");
  return *status;
}

}  // namespace
}  // namespace tavli::tools

int main(int argc, char** argv) {
  using namespace tavli::tools;
  return report_errors([&] { return run_program({argv + 1, argv + argc}); });
}
