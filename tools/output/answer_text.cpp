#include "tools/output/answer_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "tools/output/board.hpp"
#include "tools/output/table.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

using api::Answer;
using api::PlayAnswer;

Row rating_head(const Answer& answer) {
  Row head = {"Equity", "Win", "Win 2", "Lose", "Lose 2"};
  if (description_of(answer.question.query.game).has_pins) head.emplace_back("Tie");
  return head;
}

/// People think of a win as any win, so Win includes Win 2.
Row rating_cells(const Answer& answer, const api::Rating& rating) {
  const Chances& chances = rating.chances;
  const auto percent = [](float chance) { return fmt::format("{:.1f}%", 100 * chance); };
  Row cells = {format_equity(equity(chances)),
               percent(chances[Outcome::kWin1] + chances[Outcome::kWin2]),
               percent(chances[Outcome::kWin2]),
               percent(chances[Outcome::kLose1] + chances[Outcome::kLose2]),
               percent(chances[Outcome::kLose2])};
  if (rating.error) cells[0] += fmt::format(" ± {:.4f}", *rating.error);
  if (description_of(answer.question.query.game).has_pins)
    cells.push_back(percent(chances[Outcome::kTie]));
  return cells;
}

std::string format_unrated_plays(const Answer& answer) {
  std::vector<Row> rows = {{"#", "Play", "Leads to"}};
  for (const PlayAnswer& play : answer.plays) {
    const std::optional<Outcome> ending = outcome_of(play.after);
    rows.push_back({std::to_string(rows.size()), answer.text_of(play),
                    ending ? fmt::format("the end of the game: {}", name_of(flipped(*ending)))
                           : format_position(answer.question.query.game, play.after)});
  }
  return format_table(rows, "rl");
}

std::string footnote(const Answer& answer) {
  const int ply = answer.rating->ply;
  std::string note = answer.trials > 0 ? fmt::format("{} trials at {} ply", answer.trials, ply)
                                       : fmt::format("{} ply", ply);
  note += fmt::format(", model {}. Win and Lose include the doubles.", answer.model);
  if (answer.plays_left_out > 0) {
    note += fmt::format("\n  {} more not shown: see --top.", answer.plays_left_out);
  }
  return paint("  " + note, Ink::kFaint) + '\n';
}

}  // namespace

std::string format_plays(const Answer& answer) {
  if (!answer.rating) return format_unrated_plays(answer);
  const auto row_of = [](Row row, const Row& rating, const std::string& gap) {
    row.insert(row.end(), rating.begin(), rating.end());
    row.insert(row.begin() + 4, gap);
    return row;
  };
  std::vector<Row> rows = {row_of({"#", "Play", "Ply"}, rating_head(answer), "Gap")};
  for (const PlayAnswer& play : answer.plays) {
    const double gap = equity(play.rating->chances) - equity(answer.rating->chances);
    rows.push_back(row_of(
        {std::to_string(rows.size()), answer.text_of(play), std::to_string(play.rating->ply)},
        rating_cells(answer, *play.rating), rows.size() == 1 ? "" : format_equity(gap)));
  }
  return format_table(rows, "rlr");
}

std::string format_answer(const Answer& answer) {
  const Query& query = answer.question.query;
  std::string text = draw_board(query.game, query.position,
                                query.dice ? "to play " + format_dice(*query.dice) : "on roll");
  text += "\n  " + format_position(query.game, query.position) + '\n';
  if (query.game == kBackgammon.game) {
    text += fmt::format("  {}   Position ID {}\n", format_xgid(query.position, query.dice),
                        format_gnubg_id(query.position));
  }
  if (!query.note.empty()) text += "  Note: " + query.note + ".\n";
  text += '\n';
  text += query.dice
              ? format_plays(answer)
              : format_table({rating_head(answer), rating_cells(answer, *answer.rating)}, "r");
  if (answer.rating) text += '\n' + footnote(answer);
  return text;
}

}  // namespace tavli::tools
