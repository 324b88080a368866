#include "eval/records/mat_reader.hpp"

#include <utility>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_lines.hpp"
#include "eval/records/mat_writer.hpp"

namespace tavli::eval {
namespace {

class MatReader {
 public:
  explicit MatReader(const Rules& rules) : rules_(rules) {}

  void read(const Line& line) {
    line_ = line.number;
    const std::string_view text = trim(line.text);
    if (const auto tag = read_tag(text)) return apply_tag(tag->first, tag->second);
    if (text.empty() || text.starts_with(';') || text.starts_with('#')) return;
    if (const std::optional<int> number = read_game_number(text)) return begin_game(*number);
    if (const std::optional<int> length = read_match_length(text)) {
      match_.length = *length;
      return;
    }
    if (std::exchange(awaits_names_, false)) {
      if (const auto players = read_players(text)) return set_players(*players);
    }
    const std::optional<MatRow> row = read_row(text);
    if (match_.games.empty()) {
      // Anything else before the first game is a title.
      if (!row || row->rolls.empty()) return;
      begin_game(1);
      awaits_names_ = false;
    }
    if (game().fault || abandoned_) return;
    try {
      if (line.too_long) throw InputError("the line is over {} bytes", LineReader::kMaxLineBytes);
      if (row) return play_row(*row);
      if (!ended_) throw InputError("cannot read {}", quote(text));
    } catch (const InputError& error) {
      game().fault = {line_, error.what()};
    }
  }

  ReadMatch finish() {
    if (match_.games.empty()) throw InputError("it is not a match record: there is no game in it");
    return std::move(match_);
  }

 private:
  ReadGame& game() { return match_.games.back(); }

  void apply_tag(const std::string& key, const std::string& value) {
    match_.tags[key] = value;
    if (key == "tavli" && to_int(value) > kRecordVersion) {
      throw InputError("it was written by a newer tavli");
    }
    if (key == "variation") {
      const std::optional<Game> named =
          to_lower(value) == "backgammon" ? kBackgammon.game : find_game(value);
      rules_.game = named.value_or(rules_.game);
      unknown_game_.reset();
      if (!named) unknown_game_ = {line_, "tavli does not play " + quote(value)};
    } else if (key == "rules") {
      apply_rules(value);
    }
  }

  void apply_rules(const std::string& value) {
    rules_ = {.game = rules_.game};
    unknown_rule_.reset();
    const std::string list = replace_all(to_lower(value), ",", " ");
    for (const std::string_view word : split_words(list)) {
      if (const std::optional<Game> game = find_option(word)) {
        rules_.options[*game] = true;
      } else if (word == "opening-shared") {
        rules_.opening = Opening::kShared;
      } else if (word != "standard") {
        unknown_rule_ = {line_, "tavli does not know the rule " + quote(word)};
      }
    }
  }

  void begin_game(int number) {
    ReadGame next;
    if (!match_.games.empty()) next.names = game().names;
    next.number = number;
    next.record.rules = rules_;
    next.fault = unknown_game_ ? unknown_game_ : unknown_rule_;
    match_.games.push_back(std::move(next));
    awaits_names_ = true;
    ended_ = abandoned_ = false;
    unplayed_.reset();
  }

  void set_players(const Players& players) {
    const auto& [names, score] = players;
    game().score = score;
    for (const Seat seat : {0, 1}) {
      if (!names[seat].empty()) game().names[seat] = names[seat];
    }
    if (game().names[0] == game().names[1]) game().names[1] += " (2)";
  }

  void play_row(const MatRow& row) {
    for (const RollEntry& entry : row.rolls) {
      if (!game().fault && !abandoned_) play_roll(entry, row.ends_game);
    }
    match_.cube_actions += row.cube_actions;
    ended_ |= row.ends_game;
  }

  void abandon(const std::string& reason) {
    game().remarks.push_back({line_, reason + ", so the game is analysed up to it"});
    abandoned_ = true;
  }

  void play_roll(const RollEntry& entry, bool beside_result) {
    // A roll may go unplayed only as the last before a resignation.
    if (unplayed_) {
      game().fault = unplayed_;
      return;
    }
    const std::string_view play = trim(entry.play);
    const bool blank = play.find_first_not_of('?') == std::string_view::npos;
    if (ended_ && blank) return;
    if (ended_) throw InputError("{}: {} comes after the end of the game", entry.dice, quote(play));
    if (play.starts_with("illegal play")) return abandon("the table let an illegal play stand");
    GameRecord& record = game().record;
    if (!record.turns.empty() && record.turns.back().seat == entry.seat) {
      throw InputError("{} rolls twice in a row", quote(game().names[entry.seat]));
    }
    const Position position = record.position();
    const Dice dice = parse_dice(entry.dice);
    Position after = position.flipped();
    const bool can_move = legal_plays(record.rules, position, dice).front() != after;
    if (blank && (can_move || !play.empty())) {
      unplayed_ = {line_, fmt::format("the roll {} has no play, but the game goes on", entry.dice)};
      return;
    }
    if (play == "cannot move" && can_move) {
      game().remarks.push_back(
          {line_,
           fmt::format("the table let a pass stand, though {} could be played; it is not rated",
                       entry.dice)});
    } else {
      try {
        after = parse_play(record.rules, position, dice, play);
      } catch (const InputError& error) {
        // Some exporters fill the turn of a player who resigns with the other's last play.
        if (beside_result && play == last_play_) {
          return abandon("a resignation repeats the play before it");
        }
        throw InputError("{}: {} is not legal: {}", entry.dice, quote(play), error.what());
      }
    }
    last_play_ = play;
    record.turns.push_back({entry.seat, position, dice, after});
    game().lines.push_back(line_);
    ended_ = record.outcome().has_value();
  }

  Rules rules_;
  ReadMatch match_;
  std::int64_t line_ = 0;
  bool awaits_names_ = false;
  bool ended_ = false;
  bool abandoned_ = false;
  std::string last_play_;
  std::optional<Problem> unplayed_;
  std::optional<Problem> unknown_game_;
  std::optional<Problem> unknown_rule_;
};

}  // namespace

ReadMatch read_mat(std::string bytes, const Rules& rules) {
  MatReader reader(rules);
  LineReader lines = LineReader::from_bytes(std::move(bytes));
  while (const std::optional<Line> line = lines.next()) reader.read(*line);
  return reader.finish();
}

}  // namespace tavli::eval
