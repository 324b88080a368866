#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/features.hpp"
#include "nn/files/model_source.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/json.hpp"

namespace tavli::tools {
namespace {

struct ModelJob {
  std::vector<std::string> sources;
  bool json = false;

  void declare(Command& command) {
    command.words("FILE", sources, "A model file, a training folder, or builtin");
    declare_json(command, json);
    command.examples({"tavli model run/best.safetensors", "tavli model builtin"});
  }

  int run() const {
    if (sources.empty()) throw InputError("no model given: name a file, a folder, or builtin");
    for (const std::string& source : sources) {
      if (source != "builtin") {
        show(source, nn::load_model(Path(source)));
        continue;
      }
      for (const Game game : kGames) show(source, nn::builtin_model(game));
    }
    return 0;
  }

  void show(const std::string& source, const nn::Model& model) const {
    const auto& [network, made] = model;
    const Json facts = {{"file", source},
                        {"model", nn::hash_of(network)},
                        {"game", name_of(network.game)},
                        {"feature_version", network.features()},
                        {"inputs", network.main.front().inputs()},
                        {"shape", nn::format_widths(network.shape().hidden)},
                        {"scout", network.shape().scout},
                        {"weights", network.weight_count()},
                        {"games", made.games},
                        {"core_seconds", made.core_seconds},
                        {"seed", made.seed},
                        {"parent", made.parent},
                        {"settings", made.settings}};
    if (json) return print_json(facts);
    for (const auto& [name, value] : facts.items()) {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      print(fmt::format("{:<16} {}\n", replace_all(name, "_", " "),
                        text.empty() ? "none" : printable(text)));
    }
    print("\n");
  }
};

}  // namespace

void add_model(Command& program) {
  program.add<ModelJob>("model", "Show what a model is and how it was made");
}

}  // namespace tavli::tools
