#include "train/plan/settings.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/notation/position_text.hpp"
#include "engine/support/duration.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::train {
namespace {

constexpr std::uint64_t kMostRunGames = 1'000'000'000'000;

/// Names a member of a Plan, constant or not.
#define TAVLI_FIELD(member) ([](auto& plan) -> auto& { return plan.member; })

template <class Field, class Number>
Setting number(const std::string& name, Field field, Number least, Number most, std::string help) {
  return {
      name, std::is_integral_v<Number> ? "N" : "X", std::move(help),
      [=](Plan& plan, const std::string& text) {
        field(plan) = read_number("--" + name, text, least, most);
      },
      [=](const Plan& plan) { return field(plan) < least ? "" : fmt::format("{}", field(plan)); }};
}

template <class Field>
Setting count(const std::string& name, Field field, std::string help) {
  return number(name, field, std::uint64_t{0}, kMostRunGames, std::move(help));
}

template <class Field>
Setting duration(const std::string& name, Field field, std::string help) {
  return {name, "TIME", std::move(help),
          [=](Plan& plan, const std::string& text) {
            try {
              field(plan) = parse_duration(text).count();
            } catch (const InputError& error) {
              throw InputError("--{}: {}", name, error.what());
            }
          },
          [=](const Plan& plan) { return field(plan) > 0 ? fmt::format("{}s", field(plan)) : ""; }};
}

template <class Field>
Setting words(const std::string& name, std::string type, Field field, std::string help) {
  return {name, std::move(type), std::move(help),
          [=](Plan& plan, const std::string& text) {
            if (text.empty()) throw InputError("--{} is empty", name);
            field(plan) = text;
          },
          [=](const Plan& plan) { return field(plan); }};
}

/// A rule that is `on` if its text is `word`.
template <class Field, class Value>
Setting rule(std::string name, Field field, Value on, const std::string& word) {
  return {std::move(name), "", "",
          [=](Plan& plan, const std::string& text) { field(plan) = text == word ? on : Value(); },
          [=](const Plan& plan) { return field(plan) == on ? word : ""; }};
}

Setting fixed(Setting setting) {
  setting.fixed = true;
  return setting;
}

std::vector<Setting> make_settings() {
  const Recipe usual = recipe_for(0, 0, std::nullopt);
  const auto with = [](std::string_view help, auto value) {
    return fmt::format("{} (default: {})", help, value);
  };
  const auto by_budget = [&](std::string_view help) { return with(help, "by the budget"); };
  std::vector<Setting> all = {
      fixed({"game", "", "",
             [](Plan& plan, const auto& text) { plan.recipe.play.rules.game = parse_game(text); },
             [](const Plan& plan) { return std::string(name_of(plan.game())); }}),
      fixed(number("seed", TAVLI_FIELD(recipe.play.seed), std::uint64_t{0},
                   std::numeric_limits<std::uint64_t>::max(), "")),
      fixed(words("from", "MODEL", TAVLI_FIELD(from),
                  "Go on from a model file, a folder, or builtin")),
      duration("time", TAVLI_FIELD(seconds),
               "How long the whole run takes, like 8h, or with --resume +2h (default: 1h)"),
      number("games", TAVLI_FIELD(games), std::uint64_t{1}, kMostRunGames,
             "How many games the whole run has, or with --resume +N"),
      duration("checkpoint-every", TAVLI_FIELD(checkpoint_seconds),
               "How often to save (default: 5m, or a tenth of a shorter --time)"),
      words("against", "PLAYER", TAVLI_FIELD(against), with("Whom to measure against", "builtin")),
      rule("opening", TAVLI_FIELD(recipe.play.rules.opening), Opening::kShared, "shared"),
      fixed(
          {"shape", "WIDTHS", by_budget("Hidden layers, like 384x128x32"),
           [](Plan& plan, const auto& text) { plan.recipe.shape.hidden = nn::parse_widths(text); },
           [](const Plan& plan) { return nn::format_widths(plan.recipe.shape.hidden); }}),
      fixed(number("scout", TAVLI_FIELD(recipe.shape.scout), 1, nn::kMaxWidth,
                   with("Width of the network that shortlists plays", usual.shape.scout))),
      {"targets", "KIND", "The last stage: sampled, averaged or searched (default)",
       [](Plan& plan, const auto& text) { plan.recipe.play.targets = parse_targets(text); },
       [](const Plan& plan) {
         return std::string(kTargetsNames[static_cast<int>(plan.recipe.play.targets)]);
       }},
      count("taught-games", TAVLI_FIELD(recipe.taught_games),
            by_budget("First games, played by a --from model that is larger than --shape")),
      count("sampled-games", TAVLI_FIELD(recipe.sampled_games),
            with("First games with sampled targets; 0 with --from", usual.sampled_games)),
      count("averaged-games", TAVLI_FIELD(recipe.averaged_games),
            with("Games before targets are searched", usual.averaged_games)),
      number("lambda", TAVLI_FIELD(recipe.play.lambda), 0.0, 1.0,
             with("The λ of TD(λ)", usual.play.lambda)),
      number("explore", TAVLI_FIELD(recipe.play.explore), 0.0, 1.0,
             with("Share of turns with a worse play", usual.play.explore)),
      number("varied-starts", TAVLI_FIELD(recipe.play.varied_starts), 0.0, 1.0,
             with("Share of games from unusual positions", usual.play.varied_starts)),
      number("drills", TAVLI_FIELD(recipe.play.drills), 0.0, 1.0,
             with("Chance of each of a game's seven drills in late positions", usual.play.drills)),
      number("round-games", TAVLI_FIELD(recipe.round_games), 1, 20'000,
             by_budget("Games with one copy of the weights")),
      number("learning-rate", TAVLI_FIELD(recipe.learning_rate), 1e-8, 1e3,
             by_budget("For the first half of the run, and then falling")),
      number("weight-decay", TAVLI_FIELD(recipe.weight_decay), 0.0, 1.0,
             with("Shrinking of the weights", usual.weight_decay)),
      number("density", TAVLI_FIELD(recipe.density), 0.01, 1.0,
             with("Share of a wide layer's units that are on", usual.density)),
      number("batch", TAVLI_FIELD(recipe.batch), 1, 65'536, by_budget("Positions a step")),
      number("reuse", TAVLI_FIELD(recipe.reuse), 0.01, 100.0,
             with("Times that a position is learnt from", usual.reuse)),
      number("replay", TAVLI_FIELD(recipe.replay), 1000, 20'000'000,
             by_budget("Positions kept to learn from, at 0.5 kB each"))};
  for (const Game game : kGames) {
    const auto field = [game](auto& plan) -> auto& { return plan.recipe.play.rules.options[game]; };
    all.insert(std::ranges::find(all, "opening", &Setting::name),
               rule(std::string(description_of(game).option.name), field, true, "true"));
  }
  return all;
}

#undef TAVLI_FIELD

std::string describe_change(const Setting& setting, const Plan& before, const Plan& now) {
  const auto show = [&](const Plan& plan) {
    const std::string value = setting.write(plan);
    return value.empty() ? "unset" : printable(value);
  };
  return fmt::format("{}{} was {} and is now {}", setting.name == "game" ? "the " : "--",
                     setting.name, show(before), show(now));
}

}  // namespace

std::span<const Setting> settings() {
  static const std::vector<Setting> table = make_settings();
  return table;
}

std::string to_config(const Plan& plan) {
  std::string chosen = "# The settings of this run. `tavli train --config FILE` reads them.\n";
  std::string rest = "\n# These were left to the trainer, which chooses them for each budget.\n";
  for (const Setting& setting : settings()) {
    const std::string value = setting.write(plan);
    if (value.empty()) continue;
    const char mark = value.find('"') == std::string::npos ? '"' : '\'';
    (plan.request.choices.contains(setting.name) ? chosen : rest += "# ") +=
        fmt::format("{0} = {2}{1}{2}\n", setting.name, printable(value), mark);
  }
  return chosen + rest;
}

std::string to_options(const Plan& plan) {
  std::string options;
  for (const Setting& setting : settings()) {
    const std::string value = setting.write(plan);
    if (value.empty() || setting.name == "game") continue;
    if (!plan.request.choices.contains(setting.name)) continue;
    options += (options.empty() ? "--" : " --") + setting.name;
    if (value != "true") options += " " + shell_word(value);
  }
  return options;
}

Plan revised(const Plan& before, const Choices& choices, int threads) {
  Request request = before.request;
  for (const auto& [name, value] : choices) {
    request.choices[name] = value;
    request.until_extended.erase(name);
  }
  if (const Plan now(request); now.games != before.games || now.seconds != before.seconds) {
    request.threads = threads;
    for (const std::string& name : std::exchange(request.until_extended, {})) {
      request.choices.erase(name);
    }
    for (const char* limit : {"games", "time"}) {
      if (!choices.contains(limit)) request.choices.erase(limit);
    }
  }
  Plan now(request);
  for (const Setting& setting : settings()) {
    if (!setting.fixed || !choices.contains(setting.name)) continue;
    if (setting.write(now) == setting.write(before)) continue;
    throw InputError("cannot resume: {}; that needs a new run, which --from can start from this",
                     describe_change(setting, before, now));
  }
  return now;
}

std::vector<std::string> describe_changes(const Plan& before, const Plan& now) {
  std::vector<std::string> changes;
  for (const Setting& setting : settings()) {
    if (setting.write(before) == setting.write(now)) continue;
    changes.push_back(describe_change(setting, before, now));
  }
  return changes;
}

}  // namespace tavli::train
