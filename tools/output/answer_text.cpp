#include "tools/output/answer_text.hpp"

#include <algorithm>

#include <fmt/format.h>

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

/// The columns of a table of ratings. The first is what plays are ranked by.
class RatingColumns {
 public:
  explicit RatingColumns(const api::Question& question)
      : has_ties_(description_of(question.query.game).has_pins) {
    if (question.score) match_ = match_stakes(*question.score);
  }

  Row head() const {
    Row head = {"Equity", "Win", "Win 2", "Lose", "Lose 2"};
    if (match_) head.insert(head.begin(), "Match");
    if (has_ties_) head.emplace_back("Tie");
    return head;
  }

  /// People think of a win as any win, so Win includes Win 2.
  Row cells(const api::Rating& rating) const {
    const Chances& chances = rating.chances;
    const auto percent = [](float chance) { return fmt::format("{:.1f}%", 100 * chance); };
    Row cells = {format_equity(equity(chances)),
                 percent(chances[Outcome::kWin1] + chances[Outcome::kWin2]),
                 percent(chances[Outcome::kWin2]),
                 percent(chances[Outcome::kLose1] + chances[Outcome::kLose2]),
                 percent(chances[Outcome::kLose2])};
    if (rating.error) cells[0] += fmt::format(" ± {:.4f}", *rating.error);
    if (match_) {
      cells.insert(cells.begin(), fmt::format("{:.2f}%", 100 * match_->match_chance(chances)));
      if (rating.error)
        cells[0] += fmt::format(" ± {:.2f}", 100 * match_->unit * rating.value_error);
    }
    if (has_ties_) cells.push_back(percent(chances[Outcome::kTie]));
    return cells;
  }

  std::string gap(const Chances& play, const Chances& best) const {
    if (!match_) return format_equity(equity(play) - equity(best));
    return fmt::format("{:+.2f}%", 100 * (match_->match_chance(play) - match_->match_chance(best)));
  }

 private:
  bool has_ties_;
  std::optional<MatchStakes> match_;
};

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
  const RatingColumns columns(answer.question);
  std::vector<Row> rows = {row_of({"#", "Play", "Ply"}, columns.head(), "Gap")};
  for (const PlayAnswer& play : answer.plays) {
    const std::string gap = columns.gap(play.rating->chances, answer.rating->chances);
    rows.push_back(
        row_of({std::to_string(rows.size()), answer.text_of(play) + (play.asked ? " (yours)" : ""),
                std::to_string(play.rating->ply)},
               columns.cells(*play.rating), rows.size() == 1 ? "" : gap));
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
  text +=
      fmt::format("  {}, {}.\n", title_of(query.game),
                  describe_rules(Rules::of(query.game, answer.question.rules().option_is_on())));
  if (const std::string note = answer.note(); !note.empty()) text += "  Note: " + note + ".\n";
  if (const std::optional<MatchScore>& score = answer.question.score) {
    text += fmt::format("  X has {} and O {} in a match to {}; {} is next.\n", score->ours,
                        score->theirs, score->length,
                        title_of(score->games[(score->game + 1) % score->games.size()]));
  }
  text += '\n';
  const RatingColumns columns(answer.question);
  text += query.dice ? format_plays(answer)
                     : format_table({columns.head(), columns.cells(*answer.rating)}, "r");
  if (answer.rating) text += '\n' + footnote(answer);
  return text;
}

}  // namespace tavli::tools
