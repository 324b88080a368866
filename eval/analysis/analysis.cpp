#include "eval/analysis/analysis.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/luck.hpp"

namespace tavli::eval {
namespace {

TurnAnalysis analyse_turn(const Rules& rules, const Evaluator& evaluator, const TurnRecord& turn,
                          const Stakes& stakes, const Limits& limits) {
  Greedy judge(rules, evaluator);
  const float luck =
      stakes.value(luck_of(judge, turn.before, turn.dice, stakes, true, kUsualBreadth));
  // A pass is no decision, even where the table wrongly let it stand.
  if (turn.after == turn.before.flipped() ||
      legal_plays(rules, turn.before, turn.dice).size() == 1) {
    const RatedPlay only{turn.after, judge.rate(turn.after).flipped()};
    return {{only, only}, true, luck};
  }
  return {Search(rules, evaluator, limits).review(turn.before, turn.dice, stakes, turn.after),
          false, luck};
}

}  // namespace

std::vector<Mistake> GameAnalysis::mistakes() const {
  const Rules& rules = game.record.rules;
  std::vector<Mistake> mistakes;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (!turns[i].is_error()) continue;
    const TurnRecord& turn = game.record.turns[i];
    mistakes.push_back({i + 1, game.lines[i], game.names[turn.seat],
                        turns[i].is_blunder() ? "blunder" : "error", turns[i].review.loss,
                        format_position(rules.game, turn.before), format_dice(turn.dice),
                        format_play(rules, turn.before, turn.dice, turn.after),
                        format_play(rules, turn.before, turn.dice, turns[i].review.best.after)});
  }
  return mistakes;
}

std::string GameAnalysis::heading() const {
  const std::string title =
      fmt::format("Game {}: {}", game.number, title_of(game.record.rules.game));
  if (!score) return title;
  return fmt::format("{}, at {}–{} in a match to {}", title, score->ours, score->theirs,
                     score->length);
}

std::int64_t MatchAnalysis::turns() const {
  std::int64_t count = 0;
  for (const GameAnalysis& game : games) count += std::ssize(game.turns);
  return count;
}

std::vector<PlayerSummary> MatchAnalysis::players() const {
  std::vector<PlayerSummary> summaries;
  std::map<std::string, std::size_t> places;
  for (const auto& [game, turns, score] : games) {
    for (const std::string& name : game.names) {
      if (places.emplace(name, summaries.size()).second) summaries.push_back({name});
    }
    for (std::size_t i = 0; i < turns.size(); ++i) {
      PlayerSummary& player = summaries[places[game.names[game.record.turns[i].seat]]];
      player.decisions += !turns[i].forced;
      player.errors += turns[i].is_error() && !turns[i].is_blunder();
      player.blunders += turns[i].is_blunder();
      player.equity_lost += turns[i].review.loss;
      player.luck += turns[i].luck;
    }
  }
  return summaries;
}

std::vector<std::vector<std::string>> MatchAnalysis::summary_table() const {
  std::vector<std::vector<std::string>> rows = {
      {"Player", "Decisions", "Errors", "Blunders", "Lost a decision", "PR", "Luck"}};
  for (const PlayerSummary& player : players()) {
    rows.push_back(
        {player.name, std::to_string(player.decisions), std::to_string(player.errors),
         std::to_string(player.blunders), fmt::format("{:.4f}", player.loss_a_decision()),
         fmt::format("{:.1f}", player.performance_rating()), fmt::format("{:+.2f}", player.luck)});
  }
  return rows;
}

std::string MatchAnalysis::scope() const {
  if (std::ranges::any_of(games, [](const GameAnalysis& game) { return game.score.has_value(); })) {
    return "Plays are rated for the match, at each game's score. A loss of 1 is half of what a "
           "single "
           "game means there, as it is in a game for points.";
  }
  return fmt::format(
      "Each game is rated for points alone: cube actions ({} here), triple wins and the match "
      "score are passed over.",
      cube_actions);
}

MatchAnalysis analyse(std::string file, ReadMatch match, int ply,
                      const std::function<const Evaluator&(Game)>& models, ThreadPool& pool,
                      const Watch& watch) {
  MatchAnalysis analysis{std::move(file), ply, match.cube_actions, {}, {}};
  std::vector<std::pair<std::size_t, std::size_t>> tasks;  // A game and a turn in it.
  const std::vector<std::optional<MatchScore>> scores = match.scores();
  std::vector<Stakes> stakes(scores.size());
  std::ranges::transform(scores, stakes.begin(), stakes_of);
  for (ReadGame& game : match.games) {
    const std::string model = models(game.record.rules.game).id();
    if (std::ranges::count(analysis.models, model) == 0) analysis.models.push_back(model);
    const std::size_t turns = game.record.turns.size();
    for (std::size_t turn = 0; turn < turns; ++turn) {
      tasks.emplace_back(analysis.games.size(), turn);
    }
    analysis.games.push_back(
        {std::move(game), std::vector<TurnAnalysis>(turns), scores[analysis.games.size()]});
  }
  pool.for_each(tasks.size(), [&](std::size_t task) {
    if (watch.stopped()) throw Stopped();
    watch.report({static_cast<double>(task) / tasks.size(), ply});
    GameAnalysis& game = analysis.games[tasks[task].first];
    const GameRecord& record = game.game.record;
    const std::size_t turn = tasks[task].second;
    const Stakes& first = stakes[tasks[task].first];
    game.turns[turn] = analyse_turn(record.rules, models(record.rules.game), record.turns[turn],
                                    record.turns[turn].seat == 0 ? first : first.flipped(),
                                    {.ply = ply, .watch = {watch.stop}});
  });
  if (watch.stopped()) throw Stopped();
  return analysis;
}

}  // namespace tavli::eval
