#include "tools/trainer/options.hpp"

#include <algorithm>

#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/options.hpp"

namespace tavli::tools {
namespace {

template <class T>
std::string by_default(std::string_view help, T value) {
  return fmt::format("{} (default: {})", help, value);
}

train::Targets parse_targets(const std::string& value) {
  const auto name = std::ranges::find(train::kTargetsNames, to_lower(value));
  if (name == train::kTargetsNames.end()) {
    throw InputError("--targets takes sampled, averaged or searched, not {}", quote(value));
  }
  return static_cast<train::Targets>(name - train::kTargetsNames.begin());
}

void declare_recipe(Command& command, TrainOptions& options) {
  const train::Recipe usual;
  train::Recipe& recipe = options.plan.recipe;
  command.option(
      "--shape", "WIDTHS",
      by_default("Hidden layers; smaller in a short run", nn::format_widths(usual.shape.hidden)),
      [&](const std::string& value) { options.hidden = nn::parse_widths(value); });
  command.integer("--scout", options.scout, 1, nn::kMaxWidth,
                  by_default("Width of the network that shortlists plays", usual.shape.scout));
  command.option("--targets", "KIND", "The last stage: sampled, averaged or searched (default)",
                 [&](const std::string& value) { recipe.targets = parse_targets(value); });
  command.integer(
      "--sampled-games", options.sampled_games, 0, kMostGames,
      by_default("First games with sampled targets; 0 with --from", usual.sampled_games));
  command.integer(
      "--averaged-games", options.averaged_games, 0, kMostGames,
      by_default("Games before targets are searched; 0 with --from", usual.averaged_games));
  command.real("--lambda", recipe.lambda, 0, 1, by_default("The λ of TD(λ)", usual.lambda));
  command.real("--explore", recipe.explore, 0, 1,
               by_default("Share of turns with a worse play", usual.explore));
  command.real("--varied-starts", recipe.varied_starts, 0, 1,
               by_default("Share of games from unusual positions", usual.varied_starts));
  command.integer(
      "--round-games", options.round_games, 1, 20'000,
      by_default("Games with one copy of the weights; more with many threads", usual.round_games));
  command.real(
      "--learning-rate", options.learning_rate, 1e-8, 1e3,
      by_default("At the start, falling to the end; a quarter with --from", usual.learning_rate));
  command.real("--weight-decay", recipe.weight_decay, 0, 1,
               by_default("Shrinking of the weights", usual.weight_decay));
  command.real("--density", recipe.density, 0.01, 1,
               by_default("Share of a wide layer's units that are on", usual.density));
  command.integer("--batch", options.batch, 1, 65'536,
                  by_default("Positions a step; fewer in a short run", usual.batch));
  command.real(
      "--reuse", options.reuse, 0.01, 100,
      by_default("Times that a position is learnt from; fewer with many threads", usual.reuse));
  command.integer("--replay", recipe.replay, 1000, 20'000'000,
                  by_default("Positions kept to learn from", usual.replay));
}

}  // namespace

void TrainOptions::declare(Command& command) {
  command.option("GAME,--game", "", "portes or plakoto",
                 [this](const std::string& value) { game = parse_game(value); });
  command.text("--out", "DIR", out, "The run's folder");
  command.duration("--time", time, "How long the whole run takes, like 20m or 8h (default: 1h)");
  command.integer("--games", games, 1, kMostGames, "How many games the whole run has");
  command.text("--from", "MODEL", plan.from, "Go on from a model file, a folder, or builtin");
  command.flag("--resume", resume, "Go on with the run in --out");
  command.duration("--checkpoint-every", checkpoint_every,
                   "How often to save (default: 5m, or a tenth of a shorter --time)");
  command.text("--against", "PLAYER", plan.against, "Whom to measure against (default: builtin)");
  command.config_file();
  declare_recipe(command, *this);
  declare_rules(command, plan.recipe.rules);
  declare_seed(command, seed);
  declare_threads(command, threads);
  declare_json(command, json);
  command.examples(
      {"tavli train plakoto --out run --time 8h",
       "tavli train plakoto --out run --resume --time 12h",
       "tavli train portes --out wide --from builtin --shape 768x128x32 --against gnubg",
       "mpirun -n 8 tavli train portes --out run --time 1h"});
}

void TrainOptions::apply() {
  train::Recipe& recipe = plan.recipe;
  recipe.rules.game = game.value_or(recipe.rules.game);
  recipe.seed = seed.value_or(recipe.seed);
  recipe.shape = {hidden.value_or(recipe.shape.hidden), scout.value_or(recipe.shape.scout)};
  recipe.sampled_games = sampled_games.value_or(recipe.sampled_games);
  recipe.averaged_games = averaged_games.value_or(recipe.averaged_games);
  recipe.round_games = round_games.value_or(recipe.round_games);
  recipe.learning_rate = learning_rate.value_or(recipe.learning_rate);
  recipe.batch = batch.value_or(recipe.batch);
  recipe.reuse = reuse.value_or(recipe.reuse);
  plan.games = games.value_or(plan.games);
  if (time) plan.seconds = time->count();
  if (checkpoint_every) plan.checkpoint_seconds = checkpoint_every->count();
}

}  // namespace tavli::tools
