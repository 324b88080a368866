// The `.mat` text that backgammon programs exchange.

#include <algorithm>
#include <utility>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_lines.hpp"
#include "eval/records/mat_writer.hpp"

namespace tavli::eval {
namespace {

using Kind = Entry::Kind;

/// The tags that tavli writes afresh. Any other is kept as a comment.
bool is_our_tag(std::string_view key) {
  constexpr std::array kKeys = {"tavli", "variation", "rules", "result", "position", "games", "for",
                                "seed",  "level",     "dice",  "tutor",  "from",     "people"};
  return std::ranges::count(kKeys, key) > 0 || key.starts_with("model ");
}

class MatReader {
 public:
  void read(const Line& line) {
    line_ = line.number;
    const std::string_view text = trim(line.text);
    if (text.empty()) return;
    if (awaits_players_ && !text.starts_with(';')) {
      if (const std::optional<Players> players = read_players(text))
        return set_players(*players, text);
    }
    if (text.starts_with(';') || text.starts_with('#')) return read_comment(text, line.too_long);
    awaits_players_ = false;
    if (const std::optional<int> number = read_game_number(text)) return begin_game(*number);
    if (const std::optional<int> length = read_match_length(text)) {
      written_.match.length = *length;
      return;
    }
    const std::optional<MatRow> row = read_row(text, line_);
    const bool has_roll = row && std::ranges::count(row->entries, Kind::kRoll, &Entry::kind) > 0;
    if (written_.games.empty()) {
      // Anything else before the first game is a title.
      if (!has_roll) return written_.match.heading.push_back("; " + std::string(text));
      begin_game(1);
      awaits_players_ = false;
    }
    if (line.too_long)
      return fail(fmt::format("the line is over {} bytes", LineReader::kMaxLineBytes));
    if (!row) return game().entries.push_back({Kind::kUnreadable, line_, std::string(text)});
    add_row(*row, has_roll);
  }

  WrittenMatch finish() { return std::move(written_); }

 private:
  WrittenGame& game() { return written_.games.back(); }

  void fail(std::string message) {
    if (!game().fault) game().fault = {line_, std::move(message)};
  }

  void read_comment(std::string_view text, bool too_long) {
    written_.match.cut_comment |= too_long;
    if (const auto tag = read_tag(text)) {
      apply_tag(tag->first, tag->second);
      if (is_our_tag(tag->first)) return;
    } else if (const std::optional<std::string> board = read_set_position(text)) {
      try {
        return set_up(
            {Kind::kBoard, line_, format_position(kBackgammon.game, parse_xgid_board(*board))});
      } catch (const InputError&) {
        return set_up({Kind::kUnreadable, line_, std::string(text)});
      }
    }
    if (written_.games.empty()) {
      written_.match.heading.emplace_back(text);
      return;
    }
    game().entries.push_back({Kind::kComment, line_, std::string(text)});
  }

  /// Between two games, it is for the next.
  void set_up(Entry entry) {
    (written_.games.empty() || ended_ ? next_ : game()).entries.push_back(std::move(entry));
  }

  void apply_tag(const std::string& key, const std::string& value) {
    written_.match.tags[key] = value;
    if (key == "tavli" && to_int(value) > kRecordVersion) {
      throw InputError("it was written by a newer tavli");
    }
    if (key == "variation") {
      next_.game = find_game(value);
      unknown_game_.reset();
      if (!next_.game && to_lower(value) != "backgammon") {
        unknown_game_ = {line_, "tavli does not play " + quote(value)};
      }
    } else if (key == "rules") {
      apply_rules(value);
    } else if (key == "position") {
      set_up({Kind::kPosition, line_, value});
    } else if (key == "result" && !written_.games.empty()) {
      game().entries.push_back({Kind::kEnd, line_, value});
      ended_ = true;
    }
    // One that stands between a game's number and its first row is meant for that game.
    if (!written_.games.empty() && rows_ == 0 && !ended_) apply_tags_to(game());
  }

  void apply_rules(const std::string& value) {
    Rules& rules = next_.rules.emplace();
    unknown_rule_.reset();
    const std::string list = replace_all(to_lower(value), ",", " ");
    for (const std::string_view word : split_words(list)) {
      if (const std::optional<Game> game = find_option(word)) {
        rules.options[*game] = true;
      } else if (word == "opening-shared") {
        rules.opening = Opening::kShared;
      } else if (word != "standard") {
        unknown_rule_ = {line_, "tavli does not know the rule " + quote(word)};
      }
    }
  }

  void apply_tags_to(WrittenGame& game) const {
    game.game = next_.game;
    game.rules = next_.rules;
    game.fault = unknown_game_ ? unknown_game_ : unknown_rule_;
  }

  void begin_game(int number) {
    written_.games.push_back(
        {.number = number, .line = line_, .entries = std::exchange(next_.entries, {})});
    apply_tags_to(game());
    awaits_players_ = collapsed_ = true;
    ended_ = resignation_ = false;
    rows_ = 0;
    lone_opener_.reset();
  }

  void set_players(const Players& players, std::string_view text) {
    game().names = players.names;
    game().score = players.score;
    game().line = line_;
    awaits_players_ = false;
    collapsed_ = text.find("   ") == std::string_view::npos;
  }

  void add_row(const MatRow& row, bool has_roll) {
    std::vector<Entry>& entries = game().entries;
    // With no columns to go by, only the second player's roll stands alone in a first row.
    if (has_roll && lone_opener_) entries[*lone_opener_].seat = 1;
    lone_opener_.reset();
    if (has_roll && rows_ == 0 && collapsed_ && row.width == 1) lone_opener_ = entries.size();
    rows_ += has_roll;
    entries.insert(entries.end(), row.entries.begin(), row.entries.end());
    ended_ |= std::ranges::count(row.entries, Kind::kEnd, &Entry::kind) > 0;
    resignation_ |= std::ranges::count(row.entries, Kind::kResignation, &Entry::kind) > 0;
    // An answer to a resignation has the same words as one to a double.
    written_.match.cube_actions += row.doubles + (resignation_ ? 0 : row.answers);
    if (row.points) game().points = *row.points;
  }

  WrittenMatch written_;
  WrittenGame next_;  // What tags have said so far.
  std::optional<Problem> unknown_game_;
  std::optional<Problem> unknown_rule_;
  std::int64_t line_ = 0;
  int rows_ = 0;
  bool awaits_players_ = false;
  bool collapsed_ = false;
  bool ended_ = false;
  bool resignation_ = false;
  std::optional<std::size_t> lone_opener_;
};

}  // namespace

WrittenMatch read_mat(std::string text) {
  MatReader reader;
  LineReader lines = LineReader::from_bytes(std::move(text));
  while (const std::optional<Line> line = lines.next()) reader.read(*line);
  return reader.finish();
}

}  // namespace tavli::eval
