#include "train/run/plan.hpp"

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "train/recipe_json.hpp"

namespace tavli::train {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Plan, recipe, from, games, seconds,
                                                checkpoint_seconds, against)

double Plan::progress(std::uint64_t games_played, double seconds_spent) const {
  return std::max(games > 0 ? static_cast<double>(games_played) / games : 0,
                  seconds > 0 ? seconds_spent / seconds : 0);
}

std::vector<Setting> settings_of(const Plan& plan) {
  const Recipe& recipe = plan.recipe;
  const auto text = [](auto value) { return fmt::format("{}", value); };
  return {{"game", text(name_of(recipe.rules.game)), true},
          {"seed", text(recipe.seed), true},
          {"from", plan.from, true},
          {"shape", nn::format_widths(recipe.shape.hidden), true},
          {"scout", text(recipe.shape.scout), true},
          {"time", plan.seconds > 0 ? text(plan.seconds) + "s" : ""},
          {"games", plan.games > 0 ? text(plan.games) : ""},
          {"checkpoint-every", text(plan.checkpoint_seconds) + "s"},
          {"against", plan.against},
          {"hit-and-run", recipe.rules.hit_and_run ? "true" : ""},
          {"bear-off-pinned", recipe.rules.bear_off_pinned ? "true" : ""},
          {"opening", recipe.rules.opening == Opening::kShared ? "shared" : ""},
          {"targets", text(kTargetsNames[static_cast<int>(recipe.targets)])},
          {"sampled-games", text(recipe.sampled_games)},
          {"averaged-games", text(recipe.averaged_games)},
          {"lambda", text(recipe.lambda)},
          {"explore", text(recipe.explore)},
          {"varied-starts", text(recipe.varied_starts)},
          {"round-games", text(recipe.round_games)},
          {"learning-rate", text(recipe.learning_rate)},
          {"weight-decay", text(recipe.weight_decay)},
          {"density", text(recipe.density)},
          {"batch", text(recipe.batch)},
          {"reuse", text(recipe.reuse)},
          {"replay", text(recipe.replay)}};
}

std::string to_config(const Plan& plan) {
  std::string config = "# The settings of this run. `tavli train --config FILE` reads them.\n";
  for (const auto& [name, value, fixed] : settings_of(plan)) {
    if (value.empty()) continue;
    const char mark = value.find('"') == std::string::npos ? '"' : '\'';
    config += fmt::format("{0} = {2}{1}{2}\n", name, printable(value), mark);
  }
  return config;
}

std::string to_options(const Plan& plan) {
  std::string options;
  for (const auto& [name, value, fixed] : settings_of(plan)) {
    if (value.empty() || name == "game") continue;
    options += (options.empty() ? "--" : " --") + name;
    if (value != "true") options += " " + shell_word(value);
  }
  return options;
}

std::vector<std::string> describe_changes(const Plan& before, const Plan& now) {
  const std::vector<Setting> old_settings = settings_of(before);
  const std::vector<Setting> new_settings = settings_of(now);
  const auto show = [](const Setting& s) { return s.value.empty() ? "unset" : printable(s.value); };
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < new_settings.size(); ++i) {
    const Setting& setting = new_settings[i];
    if (setting.value == old_settings[i].value) continue;
    changes.push_back(fmt::format("{}{} was {} and is now {}", i == 0 ? "the " : "--", setting.name,
                                  show(old_settings[i]), show(setting)));
    if (setting.fixed) {
      throw InputError("cannot resume: {}; that needs a new run, which --from can start from this",
                       changes.back());
    }
  }
  return changes;
}

std::string to_json_text(const Plan& plan) {
  return nlohmann::json(plan).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Plan plan_from_json_text(const std::string& text) {
  return nlohmann::json::parse(text).get<Plan>();
}

}  // namespace tavli::train
