// GNU Backgammon's own format: SGF (https://www.red-bean.com/sgf/), with a game tree for each game.

#include <algorithm>
#include <utility>

#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/records/written.hpp"

namespace tavli::eval {
namespace {

using Kind = Entry::Kind;

/// White, who is seat 0, counts `a` to `x` up from 1, and Black down from 24.
std::optional<Point> point_of(char letter, Seat seat) {
  if (letter == 'y' || letter == 'z') return letter == 'y' ? kBar : kOff;
  if (letter < 'a' || letter > 'x') return std::nullopt;
  return seat == 0 ? letter - 'a' + 1 : 'x' - letter + 1;
}

class SgfReader {
 public:
  explicit SgfReader(std::string_view text) : text_(text) {}

  WrittenMatch read() {
    std::string key;
    bool key_is_whole = false;
    while (!text_.empty()) {
      const char c = take();
      if (c == '(') {
        if (depth_++ == 0) begin_game();
      } else if (c == ')' && depth_ > 0) {
        end_tree();
      } else if (c == '[' && depth_ > 0) {
        const std::optional<std::string> value = take_value();
        if (value && on_main_line_) apply(key, *value);
        key_is_whole = true;
      } else if (c >= 'A' && c <= 'Z') {
        if (std::exchange(key_is_whole, false)) key.clear();
        key += c;
      }
    }
    return std::move(written_);
  }

 private:
  WrittenGame& game() { return written_.games.back(); }

  char take() {
    const char c = text_.front();
    text_.remove_prefix(1);
    line_ += c == '\n';
    return c;
  }

  /// Nothing if the file stops inside it.
  std::optional<std::string> take_value() {
    for (std::string value; !text_.empty();) {
      const char c = take();
      if (c == ']') return value;
      value += c == '\\' && !text_.empty() ? take() : c;
    }
    return std::nullopt;
  }

  void begin_game() {
    written_.games.push_back(
        {.number = static_cast<int>(written_.games.size()) + 1, .line = line_});
    on_main_line_ = true;
    board_.reset();
  }

  /// The main line is the first branch at every fork, so it ends with the first tree that does.
  void end_tree() {
    --depth_;
    if (std::exchange(on_main_line_, false) && game().points > 0) {
      game().entries.push_back({Kind::kEnd, line_});
    }
  }

  void apply(const std::string& key, const std::string& value) {
    const Seat seat = key.ends_with('B') ? 1 : 0;
    if (key == "W" || key == "B") {
      add_turn(seat, value);
    } else if (key == "PW" || key == "PB") {
      game().names[seat] = trim(value);
    } else if (key == "AE" || key == "AW" || key == "AB") {
      set_up(key == "AE", seat, value);
    } else if (key == "MI") {
      apply_match_info(split(value, ':'));
    } else if (key == "RE") {
      const std::size_t points = value.find('+') + 1;
      game().points =
          std::max(to_int(value.substr(points, value.find('R') - points)).value_or(1), 1);
    } else if (key == "GM" && value != "6") {
      throw InputError("it is the SGF of another game than backgammon");
    } else if (key == "RU" && to_lower(value).find("gammon") != std::string::npos) {
      game().fault = {line_, "tavli does not play " + quote(value)};
    }
  }

  void apply_match_info(const std::vector<std::string_view>& parts) {
    const int number = to_int(parts.back()).value_or(0);
    if (parts.front() == "length") written_.match.length = number;
    if (parts.front() != "ws" && parts.front() != "bs") return;
    if (!game().score) game().score = {0, 0};
    (*game().score)[parts.front() == "ws" ? 0 : 1] = number;
  }

  /// Only a whole board can be set up: it is cleared first.
  void set_up(bool clears, Seat seat, const std::string& value) {
    if (clears && value == "a:y") {
      board_.emplace();
      return;
    }
    const std::optional<Point> point = value.size() == 1 ? point_of(value[0], seat) : std::nullopt;
    if (clears || !board_ || !point)
      return game().entries.push_back({Kind::kUnreadable, line_, "the set-up " + value});
    ++(*board_)[seat][*point];
  }

  void add_board() {
    std::array<std::string, 2> sides;
    for (const Seat seat : {0, 1}) {
      int left = kCheckers;
      for (Point point = kBar; point > kOff; --point) {
        const int count = (*board_)[seat][point];
        if (count > 0) sides[seat] += fmt::format("{}x{},", format_point(point), count);
        left -= count;
      }
      sides[seat] += fmt::format("offx{}", std::max(left, 0));
    }
    game().entries.push_back(
        {Kind::kBoard, line_,
         fmt::format("{}:{}/{}", name_of(kBackgammon.game), sides[0], sides[1])});
    board_.reset();
  }

  void add_turn(Seat seat, const std::string& value) {
    if (value == "double" || value == "take" || value == "drop") {
      ++written_.match.cube_actions;
      return;
    }
    if (board_) add_board();
    Entry entry{Kind::kRoll, line_, "", seat, value.substr(0, 2)};
    bool readable = value.size() >= 2 && value.size() % 2 == 0;
    for (std::size_t i = 2; readable && i < value.size(); ++i) {
      const std::optional<Point> point = point_of(value[i], seat);
      readable = point.has_value();
      entry.text += fmt::format("{}{}", i % 2 == 0 ? ' ' : '/', point.value_or(0));
    }
    game().entries.push_back(readable ? entry : Entry{Kind::kUnreadable, line_, value});
  }

  std::string_view text_;
  std::int64_t line_ = 1;
  int depth_ = 0;
  bool on_main_line_ = false;
  std::optional<std::array<std::array<int, kBar + 1>, 2>> board_;
  WrittenMatch written_;
};

}  // namespace

WrittenMatch read_sgf(std::string_view text) {
  return SgfReader(text).read();
}

}  // namespace tavli::eval
