#include "tools/output/answer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "tools/output/board.hpp"
#include "tools/output/json.hpp"
#include "tools/output/table.hpp"

namespace tavli::tools {
namespace {

std::string play_text(const Answer& answer, const PlayAnswer& play) {
  return format_play(answer.rules, answer.query.position, *answer.query.dice, play.after);
}

void add_worth(const Worth& worth, Json& json) {
  json["ply"] = worth.ply;
  json["equity"] = rounded(equity(worth.chances));
  if (worth.error) json["stderr"] = rounded(*worth.error);
  Json& chances = json["chances"];
  for (const Outcome outcome : kOutcomes) {
    chances[std::string(name_of(outcome))] = rounded(worth.chances[outcome]);
  }
}

Row worth_head(const Answer& answer) {
  Row head = {"Equity", "Win", "Win 2", "Lose", "Lose 2"};
  if (answer.rules.game == Game::kPlakoto) head.emplace_back("Tie");
  return head;
}

/// People think of a win as any win, so Win includes Win 2.
Row worth_cells(const Answer& answer, const Worth& worth) {
  const Chances& chances = worth.chances;
  const auto percent = [](float chance) { return fmt::format("{:.1f}%", 100 * chance); };
  Row cells = {format_equity(equity(chances)),
               percent(chances[Outcome::kWin1] + chances[Outcome::kWin2]),
               percent(chances[Outcome::kWin2]),
               percent(chances[Outcome::kLose1] + chances[Outcome::kLose2]),
               percent(chances[Outcome::kLose2])};
  if (worth.error) cells[0] += fmt::format(" ± {:.4f}", *worth.error);
  if (answer.rules.game == Game::kPlakoto) cells.push_back(percent(chances[Outcome::kTie]));
  return cells;
}

std::string format_unrated_plays(const Answer& answer) {
  std::vector<Row> rows = {{"#", "Play", "Leads to"}};
  for (const PlayAnswer& play : answer.plays) {
    const std::optional<Outcome> ending = outcome_of(play.after);
    rows.push_back({std::to_string(rows.size()), play_text(answer, play),
                    ending ? fmt::format("the end of the game: {}", name_of(flipped(*ending)))
                           : format_position(answer.rules.game, play.after)});
  }
  return format_table(rows, "rl");
}

std::string footnote(const Answer& answer) {
  const int ply = answer.worth->ply;
  std::string note = answer.trials > 0 ? fmt::format("{} trials at {} ply", answer.trials, ply)
                                       : fmt::format("{} ply", ply);
  note += fmt::format(", model {}. Win and Lose include the doubles.", answer.model);
  if (answer.plays_left_out > 0) {
    note += fmt::format("\n  {} more not shown: see --top.", answer.plays_left_out);
  }
  return paint("  " + note, Ink::kFaint) + '\n';
}

}  // namespace

void print_answer_json(const Answer& answer) {
  const Query& query = answer.query;
  Json json = {{"position", format_position(query.game, query.position)}};
  if (query.dice) json["dice"] = format_dice(*query.dice);
  if (query.game == Game::kPortes) {
    json["xgid"] = format_xgid(query.position, query.dice);
    json["position_id"] = format_gnubg_id(query.position);
  }
  if (!query.note.empty()) json["note"] = query.note;
  if (answer.worth) {
    json["model"] = answer.model;
    if (answer.trials > 0) json["trials"] = answer.trials;
    add_worth(*answer.worth, json);
  }
  for (const PlayAnswer& play : answer.plays) {
    Json entry = {{"play", play_text(answer, play)}};
    if (const std::optional<Outcome> ending = outcome_of(play.after)) {
      entry["ends"] = name_of(flipped(*ending));
    } else {
      entry["after"] = format_position(query.game, play.after);
    }
    if (play.worth) add_worth(*play.worth, entry);
    json["plays"].push_back(std::move(entry));
  }
  print_json(json);
}

std::string format_plays(const Answer& answer) {
  if (!answer.worth) return format_unrated_plays(answer);
  const auto row_of = [](Row row, const Row& worth, const std::string& gap) {
    row.insert(row.end(), worth.begin(), worth.end());
    row.insert(row.begin() + 4, gap);
    return row;
  };
  std::vector<Row> rows = {row_of({"#", "Play", "Ply"}, worth_head(answer), "Gap")};
  for (const PlayAnswer& play : answer.plays) {
    const double gap = equity(play.worth->chances) - equity(answer.worth->chances);
    rows.push_back(row_of(
        {std::to_string(rows.size()), play_text(answer, play), std::to_string(play.worth->ply)},
        worth_cells(answer, *play.worth), rows.size() == 1 ? "" : format_equity(gap)));
  }
  return format_table(rows, "rlr");
}

void print_answer_text(const Answer& answer) {
  const Query& query = answer.query;
  std::string text = draw_board(query.game, query.position,
                                query.dice ? "to play " + format_dice(*query.dice) : "on roll");
  text += "\n  " + format_position(query.game, query.position) + '\n';
  if (query.game == Game::kPortes) {
    text += fmt::format("  {}   Position ID {}\n", format_xgid(query.position, query.dice),
                        format_gnubg_id(query.position));
  }
  if (!query.note.empty()) text += "  Note: " + query.note + ".\n";
  text += '\n';
  text += query.dice ? format_plays(answer)
                     : format_table({worth_head(answer), worth_cells(answer, *answer.worth)}, "r");
  if (answer.worth) text += '\n' + footnote(answer);
  print(text);
}

}  // namespace tavli::tools
