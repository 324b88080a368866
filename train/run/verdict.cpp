#include "train/run/verdict.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/text.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::train {
namespace {

/// In points a game: two standard errors of a match of 3,000 games of Portes.
constexpr double kHarmless = 0.005;

std::string describe_depth(int ply, const Strength& strength) {
  const char* const word = strength.is_ahead()    ? "stronger"
                           : strength.is_behind() ? "weaker"
                                                  : "too close to call";
  return fmt::format("  at {} ply  {} points a game in {} games: {}\n", ply, describe(strength),
                     strength.games, word);
}

/// As much again as the run has had.
std::string as_much_again(const Plan& plan) {
  if (plan.seconds == 0) return fmt::format("--games +{}", plan.games);
  return "--time +" + format_duration(Seconds(std::ceil(plan.seconds)));
}

}  // namespace

bool is_no_worse(const Strength& strength) {
  return strength.points.value - 2 * strength.points.error > -kHarmless;
}

std::string describe_verdict(const Plan& plan, const Path& folder,
                             const std::vector<Comparison>& comparisons, bool approved) {
  const std::string model = (folder / nn::kNewestModelFile).string();
  std::string text;
  for (const Comparison& comparison : comparisons) {
    text += fmt::format("The new model, {}, against {}:\n", quote(model), comparison.title) +
            describe_depth(0, comparison.plain) + describe_depth(1, comparison.searched);
  }
  if (!approved) {
    text += fmt::format("As a model, {} still gives an earlier one that is known to be no worse.\n",
                        quote(folder.string()));
  }
  const auto unbeaten = std::ranges::find_if_not(comparisons, &Comparison::is_stronger);
  if (unbeaten == comparisons.end()) {
    return text + fmt::format(
                      "It is stronger. To make it your everyday model:\n"
                      "  tavli model {} --use\n",
                      shell_word(model));
  }
  const std::string train_on =
      fmt::format("  tavli train {} --out {} --resume {}\n", name_of(plan.game()),
                  shell_word(folder.string()), as_much_again(plan));
  if (std::ranges::any_of(comparisons, &Comparison::is_weaker)) {
    return text + "It is weaker. To train it further:\n" + train_on;
  }
  return text +
         fmt::format(
             "It is too close to call. To play on until that is settled:\n"
             "  tavli match {} {} --sprt 0,0.01\nOr to train it further:\n",
             shell_word(model), shell_word(unbeaten->player)) +
         train_on;
}

}  // namespace tavli::train
