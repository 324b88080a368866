#include <set>

#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/everyday.hpp"
#include "nn/files/model_source.hpp"
#include "nn/inputs/features.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/json.hpp"

namespace tavli::tools {
namespace {

struct ModelJob {
  std::vector<std::string> sources;
  bool use = false;
  bool json = false;

  void declare(Command& command) {
    command.words("FILE", sources, "A model file, a training folder, or builtin");
    command.flag("--use", use, "Make it the model for its game wherever no --model is given");
    declare_json(command, json);
    command.examples(
        {"tavli model run/best.safetensors", "tavli model run --use", "tavli model builtin --use"});
  }

  int run() const {
    if (sources.empty()) throw InputError("no model given: name a file, a folder, or builtin");
    std::vector<std::pair<std::string, nn::Model>> models;
    for (const std::string& source : sources) {
      if (source != "builtin") {
        models.emplace_back(source, nn::load_model(Path(source)));
        continue;
      }
      for (const Game game : kGames) models.emplace_back(source, nn::builtin_model(game));
    }
    if (use) use_every_day(models);
    if (use && !json) return 0;
    for (const auto& [source, model] : models) show(source, model);
    return 0;
  }

  void use_every_day(const std::vector<std::pair<std::string, nn::Model>>& models) const {
    std::set<Game> games;
    for (const auto& [source, model] : models) {
      if (games.insert(model.network.game).second) continue;
      throw InputError("--use takes one model for each game, but has two for {}",
                       title_of(model.network.game));
    }
    for (const auto& [source, model] : models) {
      const Game game = model.network.game;
      source == "builtin" ? nn::use_builtin_every_day(game) : nn::use_every_day(model);
      const std::string news =
          fmt::format("Your everyday {} model is now {}, from {}.", title_of(game),
                      nn::hash_of(model.network), quote(source));
      json ? tell(news) : print(news + '\n');
    }
  }

  void show(const std::string& source, const nn::Model& model) const {
    const auto& [network, made] = model;
    const Json facts = {{"file", source},
                        {"model", nn::hash_of(network)},
                        {"game", name_of(network.game)},
                        {"feature_version", network.features},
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
  program.add<ModelJob>("model", "Show how a model was made, or make it your everyday one");
}

}  // namespace tavli::tools
