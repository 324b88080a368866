#include "tools/cli/options.hpp"

#include <algorithm>
#include <limits>

#include "engine/support/decoder.hpp"
#include "engine/support/text.hpp"
#include "nn/files/everyday.hpp"

namespace tavli::tools {

void declare_rules(Command& command, Rules& rules) {
  for (const Game game : kGames) {
    const auto [name, meaning] = description_of(game).option;
    command.flag(fmt::format("--{}", name), rules.options[game],
                 fmt::format("{}: {}", title_of(game), meaning));
  }
  command.option("--opening", "reroll|shared",
                 "The starter rolls afresh (default), or plays the opening throw",
                 [&rules](const std::string& value) { rules.opening = parse_opening(value); });
}

void RuleChanges::declare(Command& command) {
  declare_rules(command, given_);
  command_ = command;
}

Rules RuleChanges::over(Rules stored) const {
  for (const Game game : kGames) stored.options[game] |= given_.options[game];
  if (command_->was_given("--opening")) stored.opening = given_.opening;
  return stored;
}

void declare_encoding(Command& command, std::string& encoding) {
  command.option("--encoding", "NAME", "Of a text file that is not Unicode, such as cp1253",
                 [&encoding](const std::string& name) {
                   const Decoder known(name);
                   encoding = name;
                 });
}

void declare_json(Command& command, bool& json) {
  command.flag("--json", json, "Write one JSON object a line");
}

void declare_threads(Command& command, std::optional<int>& threads) {
  command.integer("--threads", threads, 1, kMostThreads, "Threads to use (default: all the cores)");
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

void EngineOptions::declare(Command& command) {
  command.texts("--model", "PATH", models_,
                "A model file or training folder, once for each game (default: see model --use)");
  declare_threads(command, threads_);
}

std::vector<std::string> EngineOptions::inputs() const {
  if (!models_.empty()) return models_;
  std::vector<std::string> everyday(kGames.size());
  std::ranges::transform(kGames, everyday.begin(), nn::everyday_source);
  return everyday;
}

api::Engine EngineOptions::make_engine(const std::vector<std::string>& by_default) const {
  return api::Engine(api::Models(models_.empty() ? by_default : models_),
                     threads_.value_or(usable_cores()));
}

}  // namespace tavli::tools
