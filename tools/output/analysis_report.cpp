#include "tools/output/analysis_report.hpp"

#include <fmt/format.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/text.hpp"
#include "tools/output/json.hpp"
#include "tools/output/table.hpp"

namespace tavli::tools {
namespace {

/// An error or blunder, in words.
struct Mistake {
  std::size_t turn;
  std::int64_t line;
  std::string player;
  std::string kind;
  double loss;
  std::string position;
  std::string dice;
  std::string played;
  std::string best;
};

std::vector<Mistake> mistakes_in(const eval::GameAnalysis& analysis) {
  const auto& [game, turns] = analysis;
  const Rules& rules = game.record.rules;
  std::vector<Mistake> mistakes;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (!turns[i].is_error()) continue;
    const eval::TurnRecord& turn = game.record.turns[i];
    mistakes.push_back({i + 1, game.lines[i], game.names[turn.seat],
                        turns[i].is_blunder() ? "blunder" : "error", turns[i].review.loss(),
                        format_position(rules.game, turn.before), format_dice(turn.dice),
                        format_play(rules, turn.before, turn.dice, turn.after),
                        format_play(rules, turn.before, turn.dice, turns[i].review.best.after)});
  }
  return mistakes;
}

}  // namespace

void print_analysis_text(const eval::MatchAnalysis& match) {
  std::string text = paint(printable(match.file), Ink::kBold) + '\n';
  for (const eval::GameAnalysis& analysis : match.games) {
    const eval::ReadGame& game = analysis.game;
    text += fmt::format("\nGame {}: {}, {} turns\n", game.number, title_of(game.record.rules.game),
                        analysis.turns.size());
    for (const Mistake& m : mistakes_in(analysis)) {
      text += fmt::format(
          "  Turn {:<3} {} {}  {} played {}: {}; better is {}\n{}\n", m.turn,
          paint(fmt::format("{:<7}", m.kind), m.kind == "error" ? Ink::kPlain : Ink::kThem),
          format_equity(-m.loss), m.player, m.dice, m.played, paint(m.best, Ink::kBold),
          paint(fmt::format("{:11}{} {}", "", m.position, m.dice), Ink::kFaint));
    }
    for (const auto& [line, message] : game.problems()) {
      text += fmt::format("  Line {}: {}.\n", line, message);
    }
  }
  text += '\n' + format_table(match.summary_table(), "lr");
  print(
      text +
      fmt::format("\n  {} turns at {} ply, by model {}. PR is the loss a decision × 500.\n  {}\n\n",
                  match.turns(), match.ply, fmt::join(match.models, " and "), match.scope()));
}

void print_analysis_json(const eval::MatchAnalysis& match) {
  Json json = {{"file", match.file},        {"games", match.games.size()},
               {"turns", match.turns()},    {"ply", match.ply},
               {"models", match.models},    {"cube_actions", match.cube_actions},
               {"note", match.scope()},     {"players", Json::array()},
               {"mistakes", Json::array()}, {"problems", Json::array()}};
  for (const eval::PlayerSummary& player : match.players()) {
    json["players"].push_back({{"name", player.name},
                               {"decisions", player.decisions},
                               {"errors", player.errors},
                               {"blunders", player.blunders},
                               {"equity_lost", rounded(player.equity_lost)},
                               {"loss_per_decision", rounded(player.loss_a_decision())},
                               {"performance_rating", rounded(player.performance_rating())},
                               {"luck", rounded(player.luck)}});
  }
  for (const eval::GameAnalysis& analysis : match.games) {
    const eval::ReadGame& game = analysis.game;
    for (const Mistake& m : mistakes_in(analysis)) {
      json["mistakes"].push_back({{"game", game.number},
                                  {"turn", m.turn},
                                  {"line", m.line},
                                  {"player", m.player},
                                  {"kind", m.kind},
                                  {"loss", rounded(m.loss)},
                                  {"position", m.position},
                                  {"dice", m.dice},
                                  {"played", m.played},
                                  {"best", m.best}});
    }
    for (const auto& [line, message] : game.problems()) {
      json["problems"].push_back({{"game", game.number}, {"line", line}, {"message", message}});
    }
  }
  print_json(json);
}

}  // namespace tavli::tools
