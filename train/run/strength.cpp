#include "train/run/strength.hpp"

#include "engine/support/interrupt.hpp"
#include "eval/contest/contest.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::train {

Yardstick::Yardstick(const std::string& player, const Recipe& recipe)
    : opponent_(eval::parse_entrant(player, {nn::open_evaluators})),
      rules_(recipe.rules),
      seed_(random_for(recipe, Purpose::kMeasuring).next()) {
  // The model learns both rules, so it can be measured under whichever the opponent needs.
  rules_.hit_and_run |= opponent_.needs_hit_and_run;
  eval::check_can_play(opponent_, rules_);
}

Strength Yardstick::measure(const nn::Network& network, ThreadPool& pool, Seconds time) const {
  const Stopwatch stopwatch;
  eval::Terms terms;
  terms.rules = rules_;
  terms.games = {rules_.game};
  terms.seed = seed_;
  eval::Contest contest(terms,
                        {eval::search_entrant("new", {nn::make_evaluator(network)}, {}), opponent_},
                        {nn::builtin_evaluator(rules_.game)});
  const std::optional<eval::Fault> fault = contest.run(pool, [&](eval::PairId, const auto&) {
    return stopwatch.elapsed() < time && !interrupted();
  });
  if (fault) throw eval::Fault(*fault);
  const eval::Score& score = contest.scores().front();
  return {score.points.estimate(), score.games()};
}

}  // namespace tavli::train
