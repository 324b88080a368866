#include "engine/notation/play_parser.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

constexpr std::size_t kMaxPlayBytes = 200;
constexpr std::size_t kMaxLegs = 4;

/// One checker going from one written point to the next, with one die or more.
struct Leg {
  Point from;
  Point to;
};
using Legs = std::vector<Leg>;

std::optional<Point> read_place(std::string_view text) {
  if (text == "bar" || text == "b") return kBar;
  if (text == "off" || text == "o") return kOff;
  const std::optional<int> point = to_int(text);
  return point && *point >= kOff && *point <= kBar ? point : std::nullopt;
}

void read_word(std::string_view word, Legs& legs) {
  const auto unreadable = [&] {
    return InputError("cannot read the move {}: write it like 13/8, 8/5(2), bar/22 or 6/off",
                      quote(word));
  };
  const auto bracket = word.find('(');
  int times = 1;
  if (bracket != std::string_view::npos) {
    times = to_int(word.substr(bracket + 1, word.size() - bracket - 2)).value_or(0);
    if (times < 1 || !word.ends_with(')')) throw unreadable();
  }
  const std::vector<std::string_view> places = split(word.substr(0, bracket), '/');
  if (places.size() < 2) throw unreadable();
  while (times-- > 0) {
    for (std::size_t i = 1; i < places.size(); ++i) {
      const std::optional<Point> from = read_place(places[i - 1]);
      const std::optional<Point> to = read_place(places[i]);
      if (!from || !to) throw unreadable();
      if (*to >= *from) {
        throw InputError("{} does not go forward: checkers move from 24 down to 1", quote(word));
      }
      if (legs.size() == kMaxLegs) throw InputError("a play has at most four moves");
      legs.push_back({*from, *to});
    }
  }
}

Legs read_legs(std::string_view text) {
  if (text.size() > kMaxPlayBytes) {
    throw InputError("too long for a play: the limit is {} bytes", kMaxPlayBytes);
  }
  std::string plain = replace_all(fold(trim(text)), "μπαρ", "bar");
  if (plain == "pass" || plain == "cannot move") return {};
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [from, to] : std::to_array<Spelling>({{"*", ""},
                                                         {",", " "},
                                                         {"-", "/"},
                                                         {"–", "/"},
                                                         {"εξω", "off"},
                                                         {" /", "/"},
                                                         {"/ ", "/"},
                                                         {" (", "("}})) {
    plain = replace_all(std::move(plain), from, to);
  }
  Legs legs;
  for (const std::string_view word : split_words(plain)) read_word(word, legs);
  std::ranges::stable_sort(legs, std::greater(), &Leg::from);
  return legs;
}

/// The rule that keeps a die from being played from a point.
template <class Turn>
std::string why_not(Game game, const Turn& turn, Point from, int die) {
  const Side& us = turn.position().us;
  const Point to = destination(from, die);
  if (us.count(from) == 0) {
    return fmt::format("there is no checker on {}", from == kBar ? "the bar" : format_point(from));
  }
  if (const std::string_view objection = turn.objection(from, die); !objection.empty()) {
    return fmt::format(fmt::runtime(objection), from);
  }
  if (closed_points(game, turn.position()).contains(to)) {
    return fmt::format("point {} is closed", to);
  }
  if (!us.all_home()) return "bearing off needs every checker home";
  return fmt::format("a {} cannot bear off from {} while a checker is on a higher point", die,
                     from);
}

/// Tries every way to play the written legs with the dice.
class Reader {
 public:
  Reader(const Rules& rules, const Position& position, Dice dice)
      : rules_(rules),
        position_(position),
        dice_(dice),
        legal_(legal_plays(rules, position, dice)) {}

  template <class Turn>
  Position read(const Turn& start, const Legs& legs) {
    walk(start, legs,
         dice_.is_double() ? std::vector(4, dice_.high()) : std::vector{dice_.high(), dice_.low()},
         {});
    if (found_.empty() && unfinished_) throw UnfinishedPlay("{}", fault_);
    if (found_.empty()) throw InputError("{}", fault_);
    std::ranges::stable_sort(found_, {}, &Found::silent_hits);
    for (const Found& other : found_) {
      if (other.silent_hits == found_[0].silent_hits &&
          !same_result(other.after, found_[0].after)) {
        throw InputError("that can be played in two ways: name the point on the way");
      }
    }
    return found_[0].after;
  }

 private:
  struct Found {
    Position after;
    int silent_hits;  // On points that the text does not name.
  };

  struct Progress {
    int moves = 0;
    int silent_hits = 0;
  };

  /// Of all the faults met, the one furthest into the play is the one to report.
  void blame(int depth, std::string fault) {
    if (depth <= fault_depth_) return;
    fault_depth_ = depth;
    fault_ = std::move(fault);
  }

  template <class Turn>
  void finish(const Turn& turn, const std::vector<int>& dice, Progress progress) {
    const Position after = turn.position().flipped();
    if (std::ranges::any_of(legal_, [&](const Position& p) { return same_result(p, after); })) {
      found_.push_back({after, progress.silent_hits});
      return;
    }
    if constexpr (Turn::kJudgesEndings) {
      const Turn start(position_, rules_.option_is_on());
      if (!start.ban(after).empty()) return blame(100, std::string(start.ban(after)));
      const bool as_far = after.them.pips() <= legal_.front().them.pips();
      if (as_far && !start.last_resort(after).empty()) {
        return blame(100, std::string(start.last_resort(after)));
      }
    }
    const auto playable = std::ranges::find_if(dice, [&](int d) { return turn.sources(d).any(); });
    unfinished_ |= !dice.empty();
    blame(100, playable != dice.end()
                   ? fmt::format("the {} can be played, and so it must be", *playable)
                   : "both dice must be played if they can be, and else the higher one");
  }

  template <class Turn>
  void walk(const Turn& turn, const Legs& legs, const std::vector<int>& dice, Progress progress) {
    // What is written after the move that ends the game does not matter.
    if (legs.empty() || turn.game_over()) return finish(turn, dice, progress);
    blame(2 * progress.moves,
          fmt::format("{}/{} cannot be played with {}{}", format_point(legs[0].from),
                      format_point(legs[0].to), progress.moves > 0 ? "the rest of " : "",
                      format_dice(dice_)));
    for (std::size_t l = 0; l < legs.size(); ++l) {
      for (std::size_t d = 0; d < dice.size(); ++d) {
        if (d > 0 && dice[d] == dice[d - 1]) break;
        std::vector<int> other_dice = dice;
        other_dice.erase(other_dice.begin() + d);
        const Leg leg = legs[l];
        if (!fits(leg, dice[d], other_dice)) continue;
        if (!turn.sources(dice[d]).contains(leg.from)) {
          blame(2 * progress.moves + 1, why_not(rules_.game, turn, leg.from, dice[d]));
          continue;
        }
        Turn next = turn;
        const Move move = next.move(leg.from, dice[d]);
        Legs rest = legs;
        rest[l].from = move.to;
        if (move.to == leg.to) rest.erase(rest.begin() + l);
        walk(next, rest, other_dice,
             {progress.moves + 1, progress.silent_hits + (move.hits && move.to != leg.to)});
      }
    }
  }

  /// Whether the die, alone or with the next of the others, goes the length of the leg.
  static bool fits(Leg leg, int die, const std::vector<int>& others) {
    Point at = destination(leg.from, die);
    for (const int other : others) {
      if (at > leg.to) at = destination(at, other);
    }
    return at == leg.to;
  }

  Rules rules_;
  Position position_;
  Dice dice_;
  Plays legal_;
  std::vector<Found> found_;
  std::string fault_;
  bool unfinished_ = false;
  int fault_depth_ = -1;
};

}  // namespace

Position parse_play(const Rules& rules, const Position& position, Dice dice,
                    std::string_view text) {
  const Legs legs = read_legs(text);
  return with_turn(rules, position, [&](const auto& start) {
    return Reader(rules, position, dice).read(start, legs);
  });
}

}  // namespace tavli
