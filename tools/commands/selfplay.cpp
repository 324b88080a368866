#include <atomic>

#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/json.hpp"
#include "train/play/sample_file.hpp"
#include "train/play/self_play.hpp"

namespace tavli::tools {
namespace {

struct SelfPlayJob {
  // The file is built in memory.
  static constexpr std::uint64_t kMostPlayed = 50'000;
  static constexpr std::uint64_t kMostWithInputs = 5'000;

  std::optional<Game> game;
  std::uint64_t games = 1000;
  std::string out;
  bool inputs = false;
  bool force = false;
  bool json = false;
  train::SelfPlay settings;
  EngineOptions engine_options;
  std::optional<std::uint64_t> seed;

  void declare(Command& command) {
    command.option("GAME,--game", "", list_of_games(),
                   [this](const std::string& value) { game = parse_game(value); });
    command.integer("--games", games, 1, kMostPlayed, "How many to play (default: 1000)");
    command.text("--out", "FILE", out, "The safetensors file to write");
    command.flag("--inputs", inputs, "Also write the network's inputs for each position");
    command.flag("--force", force, "Let --out replace a file");
    command.option(
        "--targets", "KIND", "sampled, averaged or searched (default)",
        [this](const std::string& value) { settings.targets = train::parse_targets(value); });
    command.real("--lambda", settings.lambda, 0, 1,
                 fmt::format("The λ of TD(λ) (default: {})", settings.lambda));
    declare_rules(command, settings.rules);
    engine_options.declare(command);
    declare_seed(command, seed);
    declare_json(command, json);
    command.examples({"tavli selfplay plakoto --games 2000 --inputs --out data.safetensors"});
  }

  int run() {
    if (!game) throw InputError("no game given: {}", list_of_games());
    if (out.empty()) throw InputError("--out FILE is needed: the file to write");
    if (inputs && games > kMostWithInputs) {
      throw InputError(
          "--inputs takes at most {} games: write several files, each with its own --seed",
          kMostWithInputs);
    }
    refuse_to_overwrite(out, force, engine_options.inputs());
    const api::Engine engine = engine_options.make_engine();
    const Evaluator& model = engine.models().for_game(*game);
    settings.rules.game = *game;
    settings.seed = seed.value_or(api::fresh_seed());

    const std::vector<train::Samples> played = play(model, engine.threads());
    nn::TensorFile file = train::sample_file(*game, played, inputs);
    const std::string targets(train::kTargetsNames[static_cast<int>(settings.targets)]);
    file.set_text("model", model.id());
    file.set_text("seed", std::to_string(settings.seed));
    file.set_text("targets", targets);
    file.set_text("lambda", fmt::format("{}", settings.lambda));
    replace_file(out, file.serialise());

    std::size_t positions = 0;
    for (const train::Samples& samples : played) positions += samples.size();
    if (json) {
      print_json({{"file", out},
                  {"game", name_of(*game)},
                  {"games", games},
                  {"positions", positions},
                  {"targets", targets},
                  {"model", model.id()},
                  {"seed", settings.seed}});
    } else {
      print(fmt::format("{} positions of {} games are in {}. Model {}, seed {}.\n", positions,
                        games, quote(out), model.id(), settings.seed));
    }
    return 0;
  }

  std::vector<train::Samples> play(const Evaluator& model, int threads) const {
    std::vector<train::Samples> played(games);
    std::atomic<std::uint64_t> done = 0;
    ProgressLine progress;
    ThreadPool(threads).for_each(games, [&](std::size_t index) {
      played[index] = train::play_game(settings, model, index);
      const double share = static_cast<double>(++done) / games;
      progress.update([&] { return progress_bar(share); });
    });
    return played;
  }
};

}  // namespace

void add_selfplay(Command& program) {
  program.add<SelfPlayJob>("selfplay", "Write positions from self-play, with their targets");
}

}  // namespace tavli::tools
