#include "eval/analysis/analysis_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "eval/analysis/totals.hpp"
#include "eval/html/board_picture.hpp"
#include "eval/html/chart.hpp"
#include "eval/html/markup.hpp"
#include "eval/html/page.hpp"

namespace tavli::eval {
namespace {

std::string equity_curve(const GameAnalysis& analysis) {
  const auto& [game, turns, score, wanted] = analysis;
  Chart chart{
      fmt::format("Equity of {} after each turn; errors in red", game.names[0]), "turns", {{}}};
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const double value = equity(turns[i].review.played.chances);
    chart.lines[0].points.push_back(
        {i + 1.0, game.record.turns[i].seat == 0 ? value : -value, 0, turns[i].is_error()});
  }
  return html_chart(chart);
}

std::string error_figure(const GameAnalysis& analysis, std::size_t index) {
  const Rules& rules = analysis.game.record.rules;
  const TurnRecord& turn = analysis.game.record.turns[index];
  const TurnAnalysis& verdict = analysis.turns[index];
  const Position& best = verdict.review.plays.front().after;
  return fmt::format(
      "<figure>{}<figcaption><b>Turn {}: {}, −{:.3f}.</b> {} (white) played {} as {}. "
      "Better: {}.<br><code>{} {}</code></figcaption></figure>\n",
      board_picture(rules, turn.before, turn.dice, best), index + 1,
      verdict.is_blunder() ? "blunder" : "error", verdict.review.loss,
      escape_markup(analysis.game.names[turn.seat]), format_dice(turn.dice),
      format_play(rules, turn.before, turn.dice, turn.after),
      format_play(rules, turn.before, turn.dice, best), format_position(rules.game, turn.before),
      format_dice(turn.dice));
}

std::string tables_of(const Totals& totals) {
  const Table kinds = totals.kinds_table();
  return html_table(totals.table()) + (kinds.size() > 1 ? html_table(kinds) : "");
}

std::string game_section(const GameAnalysis& analysis) {
  const ReadGame& game = analysis.game;
  std::string html = fmt::format("<h3>{}</h3>\n", analysis.heading());
  for (const Problem& problem : game.problems()) {
    html +=
        fmt::format("<p><b>Line {}: {}.</b></p>\n", problem.line, escape_markup(problem.message));
  }
  html += html_table(Totals(analysis).table()) + equity_curve(analysis) + "<div class=\"grid\">\n";
  for (std::size_t i = 0; i < analysis.turns.size(); ++i) {
    if (analysis.turns[i].is_error()) html += error_figure(analysis, i);
  }
  return html + "</div>\n";
}

}  // namespace

std::string analysis_page(std::span<const MatchAnalysis> matches) {
  std::string body;
  if (matches.size() > 1) {
    Totals totals;
    for (const MatchAnalysis& match : matches) totals.add(match);
    body = fmt::format("<h2>All {} files</h2>\n{}", matches.size(), tables_of(totals));
  }
  for (const MatchAnalysis& match : matches) {
    body += fmt::format(
        "<h2>{}</h2>\n{}<p class=\"note\">{} turns at {} ply, by model {}. An error loses {} or "
        "more, "
        "and a blunder {}. PR is the loss a decision × 500. Arrows show the better play. {}</p>\n",
        escape_markup(match.file), tables_of(Totals(match)), match.turns(), match.ply,
        fmt::join(match.models, " and "), kErrorLoss, kBlunderLoss, match.scope());
    for (const GameAnalysis& game : match.games) body += game_section(game);
  }
  return html_page("Game analysis", body);
}

}  // namespace tavli::eval
