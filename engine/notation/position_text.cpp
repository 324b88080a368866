#include "engine/notation/position_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/rules/plays.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

constexpr std::string_view kOnRoll = "the side on roll";
constexpr std::string_view kNotOnRoll = "the side not on roll";

/// One item of a side, such as `13x5` or `18p`.
struct Stack {
  Point point = kOff;
  bool pinned = false;
  int count = 1;
};

Stack parse_stack(std::string_view item) {
  Stack stack;
  std::string_view place = item;
  if (const auto times = item.find('x'); times != std::string_view::npos) {
    place = trim(item.substr(0, times));
    const std::optional<int> count = to_int(trim(item.substr(times + 1)));
    const int least = place == "off" || place == "bar" ? 0 : 1;
    if (!count || *count < least || *count > kCheckers) {
      throw InputError("{} needs a count from 1 to 15 after its x", quote(item));
    }
    stack.count = *count;
  }
  stack.pinned = place.ends_with('p');
  if (stack.pinned) place = trim(place.substr(0, place.size() - 1));
  if (place == "bar" || place == "off") {
    if (stack.pinned) throw InputError("{}: only a checker on a point can be pinned", quote(item));
    stack.point = place == "bar" ? kBar : kOff;
    return stack;
  }
  const std::optional<int> point = to_int(place);
  if (!point) {
    throw InputError("cannot read {}: expected bar, off or a point, like 13x5 or 18p", quote(item));
  }
  if (*point < 1 || *point > 24) throw InputError("no point {}: points run from 1 to 24", *point);
  if (stack.pinned && stack.count > 1) {
    throw InputError("{}: only a single checker can be pinned", quote(item));
  }
  stack.point = *point;
  return stack;
}

/// In lower case, and with one spelling of everything.
std::string plain_sides(std::string_view text) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  std::string plain = fold(text);
  for (const auto& [from, to] : std::to_array<Spelling>({{"×", "x"},
                                                         {"*", "x"},
                                                         {"χ", "x"},
                                                         {"μπαρ", "bar"},
                                                         {"εξω", "off"},
                                                         {"(", "x"},
                                                         {")", ""}})) {
    plain = replace_all(std::move(plain), from, to);
  }
  return plain;
}

/// Blanks that part two items become commas, and the others go.
std::string with_commas(std::string_view text) {
  std::string joined;
  for (const std::string_view word : split_words(text)) {
    const bool parts = !joined.empty() &&
                       std::string_view("x,/:").find(joined.back()) == std::string_view::npos &&
                       word.find_first_of("xp,/:") != 0;
    joined.append(parts ? "," : "").append(word);
  }
  return joined;
}

/// `renumbered` is the game, if the points are given in the other side's numbers.
Side parse_side(std::string_view text, std::string_view who, std::optional<Game> renumbered = {}) {
  if (trim(text).empty()) throw InputError("{} has no checkers", who);
  Side side;
  PointSet named;
  int total = 0;
  for (const std::string_view item : split(text, ',')) {
    if (trim(item).empty()) throw InputError("{} has a comma with nothing beside it", who);
    Stack stack = parse_stack(trim(item));
    if (named.contains(stack.point)) {
      throw InputError("{} names {}{} twice", who, kBoard.contains(stack.point) ? "point " : "",
                       format_point(stack.point));
    }
    named |= PointSet::of(stack.point);
    if (renumbered && kBoard.contains(stack.point)) stack.point = across(*renumbered, stack.point);
    if (stack.count > 0) side.add(stack.point, stack.count);
    if (stack.pinned) side.pin(stack.point);
    total += stack.count;
  }
  if (total < kCheckers && !named.contains(kOff)) {
    if (!side.all_home()) {
      throw InputError("{} has {} checkers, not 15 (off may be left out only when all are home)",
                       who, total);
    }
    side.add(kOff, kCheckers - total);
  } else if (total != kCheckers) {
    throw InputError("{} has {} checkers, not 15", who, total);
  }
  return side;
}

void check_side(Game game, const Position& position, std::string_view who) {
  const auto& [us, them] = position;
  if (!description_of(game).has_pins && us.pinned().any()) {
    throw InputError("{} has no pins, but {} has {}p", title_of(game), who, us.pinned().highest());
  }
  if (!description_of(game).has_bar && us.count(kBar) > 0) {
    throw InputError("{} has no bar, but {} has a checker on it", title_of(game), who);
  }
  if (const PointSet bare = us.pinned() - across(game, them.occupied() & kBoard); bare.any()) {
    throw InputError("{} has a checker pinned on {} with nothing on top (the opponent's {})", who,
                     bare.highest(), across(game, bare.highest()));
  }
}

/// Takes a side off the front, if it is written as `format_side` would. Nothing else need be
/// refused here, since the full reader follows.
std::optional<Side> take_plain_side(std::string_view& text) {
  const auto take = [&](std::string_view word) {
    const bool there = text.starts_with(word);
    if (there) text.remove_prefix(word.size());
    return there;
  };
  const auto take_number = [&] {
    int number = 0;
    for (int i = 0; i < 2 && !text.empty() && text[0] >= (i == 0 ? '1' : '0') && text[0] <= '9';
         ++i) {
      number = 10 * number + text[0] - '0';
      text.remove_prefix(1);
    }
    return number;
  };
  Side side;
  int left = kCheckers;
  for (Point last = kBar + 1; left > 0;) {
    if (left < kCheckers && !take(",")) return std::nullopt;
    Point point = take_number();
    if (point > 24) return std::nullopt;
    if (point == 0) point = take("off") ? kOff : take("bar") ? kBar : last;
    const bool pinned = kBoard.contains(point) && take("p");
    const int count = !pinned && take("x") ? take_number() : 1;
    if (point >= std::exchange(last, point) || count < 1 || count > left) return std::nullopt;
    side.add(point, count);
    if (pinned) side.pin(point);
    left -= count;
  }
  return side;
}

std::string format_side(const Side& side) {
  std::string text;
  for (Point point = kBar; point >= kOff; --point) {
    if (side.count(point) == 0) continue;
    if (!text.empty()) text += ',';
    text += format_point(point);
    if (side.pinned().contains(point)) text += 'p';
    if (side.count(point) > 1) text += 'x' + std::to_string(side.count(point));
  }
  return text;
}

}  // namespace

std::optional<GamePosition> parse_plain_position(std::string_view text) {
  const std::string_view name = text.substr(0, text.find(':'));
  const auto* game = std::ranges::find(kGames, name, [](Game each) { return name_of(each); });
  if (game == kGames.end() || name == text) return std::nullopt;
  text.remove_prefix(name.size() + 1);
  const std::optional<Side> us = take_plain_side(text);
  if (!us || !text.starts_with('/')) return std::nullopt;
  text.remove_prefix(1);
  const std::optional<Side> them = take_plain_side(text);
  if (!them || !text.empty()) return std::nullopt;
  check_position(*game, {*us, *them});
  return {{*game, {*us, *them}}};
}

Numbering parse_numbering(std::string_view name) {
  if (to_lower(name) == "own") return Numbering::kOwn;
  if (to_lower(name) == "mine") return Numbering::kMine;
  throw InputError("--numbering takes own or mine, not {}", quote(name));
}

bool has_blanks_for_commas(std::string_view text) {
  return std::ranges::count(with_commas(plain_sides(text)), ',') > std::ranges::count(text, ',');
}

GamePosition parse_position_text(std::string_view text, Numbering numbering) {
  const auto colon = text.find(':');
  const Game game = parse_game(text.substr(0, colon));
  if (colon == std::string_view::npos) return {game, starting_position(game)};
  const std::string body = with_commas(plain_sides(text.substr(colon + 1)));
  const std::vector<std::string_view> sides = split(body, '/');
  if (sides.size() != 2) {
    throw InputError("a position needs two sides with one / between them: GAME:SIDE/SIDE");
  }
  const Position position{
      parse_side(sides[0], kOnRoll),
      parse_side(sides[1], kNotOnRoll,
                 numbering == Numbering::kMine ? std::optional(game) : std::nullopt)};
  check_position(game, position);
  return {game, position};
}

void check_position(Game game, const Position& position) {
  check_side(game, position, kOnRoll);
  check_side(game, position.flipped(), kNotOnRoll);
  const auto& [us, them] = position;
  for (const Point point : us.occupied() & across(game, them.occupied() & kBoard)) {
    if (us.pinned().contains(point) != them.pinned().contains(across(game, point))) continue;
    throw InputError(
        "point {} of the side on roll (the opponent's {}) is shared{}", point, across(game, point),
        description_of(game).has_pins ? ", so exactly one checker there must be pinned (p)"
                                      : fmt::format(", which {} does not allow", title_of(game)));
  }
  if (const std::optional<Outcome> outcome = outcome_of(position)) {
    throw InputError(
        "the game is already over: {}",
        us.occupied().empty() || them.occupied().empty() ? "a side has borne off all its checkers"
        : outcome == Outcome::kTie                       ? "both mothers are pinned"
                                   : "a mother is pinned and the pinner has left point 24");
  }
  if (!can_ever_move({game}, position) && !can_ever_move({game}, position.flipped())) {
    throw InputError("neither side can ever move in this position");
  }
}

std::string format_position(Game game, const Position& position) {
  return fmt::format("{}:{}/{}", name_of(game), format_side(position.us),
                     format_side(position.them));
}

std::string format_point(Point point) {
  return point == kBar ? "bar" : point == kOff ? "off" : std::to_string(point);
}

}  // namespace tavli
