#include "tools/cli/options.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/everyday.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::tools {

void declare_rules(Command& command, Rules& rules) {
  command.flag("--hit-and-run", rules.hit_and_run, "Portes: a checker that hits at home may go on");
  command.flag("--bear-off-pinned", rules.bear_off_pinned,
               "Plakoto: a checker pinned at home counts as home");
  command.option("--opening", "reroll|shared",
                 "The starter rolls afresh (default), or plays the opening throw",
                 [&rules](const std::string& value) {
                   const std::string name = to_lower(value);
                   if (name != "reroll" && name != "shared") {
                     throw InputError("--opening takes reroll or shared, not {}", quote(value));
                   }
                   rules.opening = name == "shared" ? Opening::kShared : Opening::kReroll;
                 });
}

void RuleChanges::declare(Command& command) {
  declare_rules(command, given_);
  command_ = command;
}

Rules RuleChanges::over(Rules stored) const {
  stored.hit_and_run |= given_.hit_and_run;
  stored.bear_off_pinned |= given_.bear_off_pinned;
  if (command_->was_given("--opening")) stored.opening = given_.opening;
  return stored;
}

void declare_json(Command& command, bool& json) {
  command.flag("--json", json, "Write one JSON object a line");
}

void declare_threads(Command& command, std::optional<int>& threads) {
  command.integer("--threads", threads, 1, 1024, "Threads to use (default: all the cores)");
}

void declare_seed(Command& command, std::optional<std::uint64_t>& seed,
                  const std::string& by_default) {
  command.integer("--seed", seed, 0, std::numeric_limits<std::uint64_t>::max(),
                  fmt::format("The seed of the dice (default: {})", by_default));
}

void declare_ply(Command& command, std::optional<int>& ply, int by_default) {
  command.integer("--ply", ply, 0, kMaxPly,
                  fmt::format("Rolls to look ahead, 0 to {} (default: {})", kMaxPly, by_default));
}

std::uint64_t fresh_seed() {
  return std::random_device()() % 1'000'000'000;
}

std::vector<Game> parse_games(const std::string& text) {
  std::vector<Game> games;
  for (const std::string_view name : split(text, ',')) games.push_back(parse_game(name));
  return games;
}

void ModelChoice::declare(Command& command) {
  command.texts("--model", "PATH", sources_,
                "A model file or training folder, once for each game (default: see model --use)");
}

void ModelChoice::load() {
  everyday_ = sources_.empty();
  builtin_too_ = std::erase(sources_, "builtin") > 0;
  for (const std::string& source : sources_) {
    const SharedEvaluator model = nn::open_evaluators(source).front();
    if (std::ranges::count(loaded_, model->game(), &Evaluator::game) > 0) {
      throw InputError("--model is given twice for {}", title_of(model->game()));
    }
    loaded_.push_back(model);
  }
}

const Evaluator& ModelChoice::for_game(Game game) const {
  if (std::ranges::count(loaded_, game, &Evaluator::game) > 0) {
    return eval::evaluator_for(loaded_, game);
  }
  if (everyday_) return *nn::everyday_evaluator(game);
  if (builtin_too_) return *nn::builtin_evaluator(game);
  throw InputError("{} is a {} model, but the game is {} (--model builtin adds the built-in one)",
                   quote(sources_.front()), title_of(loaded_.front()->game()), title_of(game));
}

}  // namespace tavli::tools
