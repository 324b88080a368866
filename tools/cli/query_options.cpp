#include "tools/cli/query_options.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/signals.hpp"
#include "tools/output/answer_text.hpp"
#include "tools/output/json.hpp"

namespace tavli::tools {

void QueryOptions::declare(Command& command) {
  command.words(
      "POSITION", words_,
      "A game's name, GAME:SIDE/SIDE, an XGID or a Position ID; then any DICE, and any PLAY");
  command.text("--file", "FILE", file_, "Answer each POSITION [DICE] line; - is standard input");
  command.flag("--before-roll", before_roll_, "Ignore the dice in an ID");
  command.option("--numbering", "own|mine",
                 "The opponent's points are in their own numbers (default), or in mine",
                 [this](const std::string& value) { numbering_ = parse_numbering(value); });
  declare_encoding(command, encoding_);
  declare_rules(command, rules_);
  declare_json(command, json_);
}

void QueryOptions::declare_rating(Command& command) {
  command.texts("--play", "PLAY", plays_,
                "Rate this play too, like \"24/18 13/11\"; may be repeated");
  command.integer("--to", match_.to, 1, kLongestMatch, "Rate for a match to this many points");
  command.text("--score", "MINE-THEIRS", match_.score,
               "With --to: the side on roll first (default: 0-0)");
  command.option("--game", "GAME[,GAME]", "With --to: the match's games in turn (default: all)",
                 [this](const std::string& value) { match_.games = parse_games(value); });
}

int QueryOptions::answer_all(const Solver& solve) const {
  match_.check();
  if (has_file() && !words_.empty()) throw InputError("give a position or --file, not both");
  if (has_file()) return answer_file(solve);
  if (words_.empty()) throw InputError("no position given: try portes 31, or see --help");
  // A block that was pasted is one argument, and dice may follow it.
  std::string text;
  for (const std::string& word : words_)
    text += (word.find('\n') != std::string::npos ? bare_id(word) : word) + ' ';
  answer(text, solve);
  return 0;
}

void QueryOptions::answer(std::string_view text, const Solver& solve) const {
  Query query = parse_query(text, numbering_);
  if (before_roll_) drop_dice(query);
  const api::Answer result = solve({query, rules_, match_.score_in(query.game), plays_});
  json_ ? print_json(api::json_of(result)) : print(format_answer(result));
}

int QueryOptions::answer_file(const Solver& solve) const {
  LineReader reader(file_, encoding_);
  const std::string name = file_ == "-" ? "standard input" : quote(file_);
  int status = 0;
  bool any = false;
  while (const std::optional<Line> line = reader.next()) {
    const std::string text = query_in_line(line->text);
    if (text.empty()) continue;
    any = true;
    try {
      if (line->too_long) throw InputError("the line is over {} bytes", LineReader::kMaxLineBytes);
      if (!is_utf8(text)) throw InputError("the line is not UTF-8: give the file's --encoding");
      answer(text, solve);
      if (!json_) print("\n");
    } catch (const InputError& error) {
      if (json_) print_json({{"line", line->number}, {"error", error.what()}});
      tell(fmt::format("{}, line {}: {}", name, line->number, error.what()));
      status = 2;
    }
    if (file_ == "-" || !reader.has_buffered_input()) flush_output();
    if (StopOnSignal::has_come())
      throw std::runtime_error(fmt::format("stopped after line {}", line->number));
  }
  if (!any && file_ != "-") tell(name + " holds no position");
  return status;
}

}  // namespace tavli::tools
