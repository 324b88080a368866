#include "tools/trainer/options.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/options.hpp"
#include "train/plan/settings.hpp"

namespace tavli::tools {

void TrainOptions::declare(Command& command) {
  command.option("GAME,--game", "", list_of_games(),
                 [this](const std::string& value) { given_["game"] = value; });
  command.text("--out", "DIR", out, "The run's folder");
  command.flag("--resume", resume, "Go on with the run in --out");
  command.config_file();
  for (const train::Setting& setting : train::settings()) {
    if (setting.help.empty()) continue;
    command.option("--" + setting.name, setting.type, setting.help,
                   [&](const std::string& value) { given_[setting.name] = value; });
  }
  declare_rules(command, rules_);
  declare_seed(command, seed_);
  declare_threads(command, threads);
  declare_json(command, json);
  command.examples({"tavli train plakoto --out run --time 8h",
                    "tavli train plakoto --out run --resume --time +2h",
                    "tavli train portes --out run --from builtin --time 1h",
                    "tavli train portes --out fast --from run --shape 192x64x32 --time 20m",
                    "mpirun -n 8 --map-by node tavli train portes --out run --time 1h"});
  command.after_parsing([this, command] {
    if (command.was_given("--opening")) opening_ = rules_.opening;
  });
}

train::Choices TrainOptions::choices(const train::Metrics& done) const {
  train::Choices choices = given_;
  if (seed_) choices["seed"] = std::to_string(*seed_);
  for (const Game game : kGames) {
    if (rules_.options[game]) choices[std::string(description_of(game).option.name)] = "true";
  }
  if (opening_) choices["opening"] = name_of(*opening_);

  const auto take_plus = [&](const std::string& name) {
    const auto limit = choices.find(name);
    if (limit == choices.end() || !trim(limit->second).starts_with('+')) return false;
    if (!resume) throw InputError("--{} with a + adds to a run, so it needs --resume", name);
    limit->second = std::string(trim(limit->second).substr(1));
    return true;
  };
  const bool more_time = take_plus("time");
  const bool more_games = take_plus("games");
  const train::Plan asked({choices});
  if (more_time) choices["time"] = fmt::format("{:.3f}s", done.seconds + asked.seconds);
  if (more_games) choices["games"] = std::to_string(done.games + asked.games);
  return choices;
}

}  // namespace tavli::tools
