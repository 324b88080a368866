#include "eval/analysis/analysis.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/luck.hpp"
#include "engine/support/text.hpp"

namespace tavli::eval {
namespace {

/// Whether the turn's roll could have been a double.
bool could_double(const ReadGame& game, std::size_t turn) {
  const GameRecord& record = game.record;
  const bool shared = game.backgammon || record.rules.opening == Opening::kShared;
  return turn > 0 || !shared || record.start || record.turns[0].dice.is_double();
}

TurnAnalysis analyse_turn(const GameAnalysis& game, std::size_t index, const Stakes& of_seat_0,
                          const Evaluator& evaluator, const Limits& limits) {
  const Rules& rules = game.game.record.rules;
  const auto& [seat, before, dice, after] = game.game.record.turns[index];
  const Stakes stakes = seat == 0 ? of_seat_0 : of_seat_0.flipped();
  Greedy judge(rules, evaluator);
  const float luck = stakes.value(
      luck_of(judge, before, dice, stakes, could_double(game.game, index), kUsualBreadth));
  // A pass is no decision, even where the table wrongly let it stand.
  if (!game.wanted[seat] || after == before.flipped() ||
      legal_plays(rules, before, dice).size() == 1) {
    return {{{after, judge.rate(after).flipped()}, {}}, false, luck};
  }
  return {Search(rules, evaluator, limits).review(before, dice, stakes, after), true, luck};
}

}  // namespace

std::vector<Mistake> GameAnalysis::mistakes() const {
  const Rules& rules = game.record.rules;
  std::vector<Mistake> mistakes;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (!turns[i].is_error()) continue;
    const TurnRecord& turn = game.record.turns[i];
    mistakes.push_back(
        {i + 1, game.lines[i], game.names[turn.seat], turns[i].is_blunder() ? "blunder" : "error",
         turns[i].review.loss, format_position(rules.game, turn.before), format_dice(turn.dice),
         format_play(rules, turn.before, turn.dice, turn.after),
         format_play(rules, turn.before, turn.dice, turns[i].review.plays.front().after)});
  }
  return mistakes;
}

std::string GameAnalysis::heading() const {
  const Rules& rules = game.record.rules;
  std::string text =
      fmt::format("Game {}: {} ({})", game.number,
                  game.backgammon ? "Backgammon" : title_of(rules.game), describe_rules(rules));
  if (score)
    text += fmt::format(", at {}–{} in a match to {}", score->ours, score->theirs, score->length);
  return text;
}

std::int64_t MatchAnalysis::turns() const {
  std::int64_t count = 0;
  for (const GameAnalysis& game : games) count += std::ssize(game.turns);
  return count;
}

std::string MatchAnalysis::scope() const {
  const std::string ending = stops_short ? " The record stops before the match has ended." : "";
  if (std::ranges::any_of(games, [](const GameAnalysis& game) { return game.score.has_value(); })) {
    return "Plays are rated for the match, at each game's score. A loss of 1 is half of what a "
           "single "
           "game means there, as it is in a game for points." +
           ending;
  }
  return fmt::format(
             "Each game is rated for points alone: cube actions ({} here), triple wins and the "
             "match "
             "score are passed over.",
             cube_actions) +
         ending;
}

MatchAnalysis analyse(std::string file, ReadMatch match, int ply, const std::string& player,
                      const std::function<const Evaluator&(Game)>& models, ThreadPool& pool,
                      const Watch& watch) {
  MatchAnalysis analysis{
      std::move(file), ply, match.cube_actions, match.stops_short, match.garbled, {}, {}};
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
    const auto is_wanted = [&](Seat seat) {
      return player.empty() || fold(game.names[seat]) == fold(trim(player));
    };
    const std::array wanted = {is_wanted(0), is_wanted(1)};
    analysis.games.push_back(
        {std::move(game), std::vector<TurnAnalysis>(turns), scores[analysis.games.size()], wanted});
  }
  pool.for_each(tasks.size(), [&](std::size_t task) {
    if (watch.stopped()) throw Stopped();
    watch.report({static_cast<double>(task) / tasks.size(), ply});
    GameAnalysis& game = analysis.games[tasks[task].first];
    const auto [index, turn] = tasks[task];
    game.turns[turn] = analyse_turn(game, turn, stakes[index], models(game.game.record.rules.game),
                                    {.ply = ply, .watch = {watch.stop}});
  });
  if (watch.stopped()) throw Stopped();
  return analysis;
}

}  // namespace tavli::eval
