#include "train/play/strength.hpp"

#include <utility>

#include "eval/contest/contest.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::train {
namespace {

/// A model learns both rules, so it can be measured under whichever the opponent needs.
Rules rules_against(const eval::Entrant& opponent, Rules rules) {
  rules.options[kBackgammon.game] |= opponent.knows_only_backgammon;
  return rules;
}

}  // namespace

std::string describe(const Strength& strength) {
  return fmt::format("{:+.4f} ± {:.4f}", strength.points.value, strength.points.error);
}

Opponent::Opponent(std::string name, nn::Network network)
    : name_(std::move(name)), network_(std::move(network)) {}

Opponent::Opponent(const std::string& player, const Rules& rules)
    : name_(player), player_(eval::parse_entrant(player, {nn::open_evaluators})) {
  eval::check_can_play(player_, rules_against(player_, rules));
}

eval::Entrant Opponent::entrant_at(int ply) const {
  if (!network_) return player_;
  return eval::search_entrant(name_, {nn::make_evaluator(*network_)}, {.ply = ply});
}

eval::PerGame Opponent::play(const nn::Network& model, const MatchTerms& terms, ThreadPool& pool,
                             const std::stop_token& stop) const {
  const Stopwatch stopwatch;
  const eval::Entrant opponent = entrant_at(terms.ply);
  eval::Terms contest_terms;
  contest_terms.rules = rules_against(opponent, terms.rules);
  contest_terms.games = {model.game};
  contest_terms.seed = terms.seed;
  if (terms.most_games > 0) contest_terms.count = terms.most_games;
  eval::Contest contest(
      contest_terms,
      {eval::search_entrant("new", {nn::make_evaluator(model)}, {.ply = terms.ply}), opponent},
      {nn::builtin_evaluator(model.game)});
  const std::optional<eval::Fault> fault = contest.run(pool, [&](eval::PairId, const auto&) {
    return stopwatch.elapsed() < terms.time && !stop.stop_requested();
  });
  if (fault) throw eval::Fault(*fault);
  return contest.board().scores().front().points;
}

}  // namespace tavli::train
