#include "eval/html/board_picture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"

namespace tavli::eval {
namespace {

// The board is a grid of columns a checker wide: six points, the bar, six points, the tray.
constexpr int kSize = 32;
constexpr int kLeft = 12;
constexpr int kTop = 24;
constexpr int kBottom = kTop + 11 * kSize;
constexpr int kStack = 5;

struct Spot {
  double x;
  double y;
};

/// Where the nth checker from the foot of a place lies. Our bar is at the top and our tray at the
/// bottom; `ours` turns these two round for the other side.
Spot spot_of(Point point, double nth, bool ours = true) {
  int column = point > 12 ? point - 13 : 12 - point;
  column += column >= 6 ? 1 : 0;
  bool top = point > 12;
  if (point == kBar || point == kOff) {
    column = point == kBar ? 6 : 13;
    top = (point == kBar) == ours;
  }
  const double rise = (std::min(nth, kStack - 1.0) + 0.5) * kSize;
  return {kLeft + (column + 0.5) * kSize + (point == kOff ? 8 : 0),
          top ? kTop + rise : kBottom - rise};
}

std::string draw_stack(Point point, int count, bool ours, double foot, bool pinned = false) {
  std::string svg;
  const int shown = std::min(count, point == kOff ? 1 : kStack);
  for (int i = 0; i < shown; ++i) {
    const Spot spot = spot_of(point, foot + i, ours);
    svg += fmt::format(
        R"(<circle cx="{}" cy="{}" r="14.5" fill="{}" stroke="{}" stroke-width="{}"/>)", spot.x,
        spot.y, ours ? "#fbf8f0" : "#2d2a28", pinned ? "#d32f2f" : "#111", pinned ? 3 : 1);
    if (i + 1 < shown || (count == shown && point != kOff)) continue;
    svg += fmt::format(R"(<text x="{}" y="{}" dy="5" font-size="15" fill="{}">{}</text>)", spot.x,
                       spot.y, ours ? "#111" : "#fff", count);
  }
  return svg;
}

std::string draw_point(Game game, const Position& position, Point point) {
  const Spot foot = spot_of(point, -0.5);
  const int inward = point > 12 ? 1 : -1;
  std::string svg = fmt::format(
      R"(<path d="M{} {}h{}l{} {}z" fill="{}"/><text x="{}" y="{}" dy="4" fill="#f3e9d2">{}</text>)",
      foot.x - kSize / 2.0, foot.y, kSize, -kSize / 2, inward * (kStack * kSize - 12),
      point % 2 == 0 ? "#b5793f" : "#7f9a7a", foot.x, foot.y - inward * 12, point);
  const int ours = position.us.count(point);
  const int theirs = position.them.count(across(game, point));
  if (ours == 0 || theirs == 0) return svg + draw_stack(point, ours + theirs, ours > 0, 0) + '\n';
  const bool ours_under = position.us.pinned().contains(point);
  return svg + draw_stack(point, 1, ours_under, 0, true) +
         draw_stack(point, ours_under ? theirs : ours, !ours_under, 0.6) + '\n';
}

std::string draw_arrow(Spot from, Spot to) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const double degrees = std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi;
  return fmt::format(
      R"svg(<path transform="translate({} {}) rotate({:.1f})" d="M0-2H{:.1f}v-5l13 7-13 7v-5H0z" )svg"
      R"(fill="#1565c0" stroke="#fff" stroke-width=".8"/>)",
      from.x, from.y, degrees, length - 13);
}

std::string draw_moves(Game game, Position position, std::span<const Move> moves) {
  Side& us = position.us;
  const auto top_of = [&](Point point) {
    const bool on_a_pin = kBoard.contains(point) && position.them.count(across(game, point)) > 0;
    return spot_of(point, point == kOff ? 0 : us.count(point) - 1 + (on_a_pin ? 0.6 : 0));
  };
  std::string svg;
  for (const Move& move : moves) {
    const Spot from = top_of(move.from);
    us.remove(move.from);
    us.add(move.to);
    svg += draw_arrow(from, top_of(move.to));
  }
  return svg + '\n';
}

}  // namespace

std::string board_picture(const Rules& rules, const Position& position, std::optional<Dice> dice,
                          std::optional<Position> after) {
  constexpr int kWidth = 2 * kLeft + 14 * kSize + 8;
  constexpr int kHeight = kBottom + kTop;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
      R"(role="img" font-family="sans-serif" font-size="12" text-anchor="middle">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="{0}" height="{1}" rx="6" fill="#5b3d24"/>)",
      kWidth, kHeight + 26, format_position(rules.game, position));
  for (const auto& [x, columns] : {std::pair(0, 6), {7 * kSize, 6}, {13 * kSize + 8, 1}}) {
    svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="#eadcbd"/>)", kLeft + x,
                       kTop, columns * kSize, kBottom - kTop);
  }
  svg += '\n';
  for (const Point point : kBoard) svg += draw_point(rules.game, position, point);
  for (const Point point : {kBar, kOff}) {
    svg += draw_stack(point, position.us.count(point), true, 0);
    svg += draw_stack(point, position.them.count(point), false, 0);
  }
  std::string caption = dice ? "White to play " + format_dice(*dice) : "White on roll";
  if (dice && after) {
    const std::vector<Move> moves = moves_of(rules, position, *dice, *after);
    svg += draw_moves(rules.game, position, moves);
    caption += ": " + format_moves(moves);
  }
  return svg +
         fmt::format(R"(<text x="{}" y="{}" font-size="12" fill="#fff">{} · pips {} to {} · {})"
                     "</text>\n</svg>\n",
                     kWidth / 2, kHeight + 14, caption, position.us.pips(), position.them.pips(),
                     describe_rules({rules.game, rules.options}));
}

}  // namespace tavli::eval
