#include "tools/output/analysis_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/text.hpp"
#include "tools/output/table.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {

std::string format_totals(const eval::Totals& totals) {
  const eval::Table kinds = totals.kinds_table();
  return format_table(totals.table(), "lr") +
         (kinds.size() > 1 ? '\n' + format_table(kinds, "llr") : "");
}

void print_analysis_text(const eval::MatchAnalysis& match) {
  std::string text = paint(printable(match.file), Ink::kBold) + '\n';
  for (const eval::GameAnalysis& analysis : match.games) {
    const eval::ReadGame& game = analysis.game;
    text += fmt::format("\n{}, {} turns\n", analysis.heading(), analysis.turns.size());
    for (const eval::Mistake& m : analysis.mistakes()) {
      text += fmt::format(
          "  Turn {:<3} {} {}  {} played {}: {}; better is {}\n{}\n", m.turn,
          paint(fmt::format("{:<7}", m.kind), m.kind == "error" ? Ink::kPlain : Ink::kThem),
          format_equity(-m.loss), m.player, m.dice, m.played, paint(m.best, Ink::kBold),
          paint(fmt::format("{:11}{} {}", "", m.position, m.dice), Ink::kFaint));
    }
    const eval::Totals totals(analysis);
    for (const eval::PlayerTotals& player : totals.players()) {
      if (match.games.size() == 1) break;
      text += fmt::format("  {}: PR {:.1f} in {} decisions, luck {:+.2f}\n", player.name,
                          player.performance_rating(), player.decisions, player.luck);
    }
    for (const auto& [line, message] : game.problems()) {
      text += fmt::format("  Line {}: {}.\n", line, message);
    }
  }
  text += '\n' + format_totals(eval::Totals(match));
  print(
      text +
      fmt::format("\n  {} turns at {} ply, by model {}. PR is the loss a decision × 500.\n  {}\n\n",
                  match.turns(), match.ply, fmt::join(match.models, " and "), match.scope()));
}

}  // namespace tavli::tools
