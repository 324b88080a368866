#include "tools/output/board.hpp"

#include <vector>

#include <fmt/format.h>

#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

constexpr int kRows = 5;

/// The cells of a point from its foot, each three columns wide. A tall stack ends in its count.
std::vector<std::string> stack_cells(int ours, int theirs, bool ours_pinned) {
  std::vector<std::string> cells;
  const bool ours_on_top = ours > 0 && !ours_pinned;
  if (ours > 0 && theirs > 0) {
    cells.push_back(ours_pinned ? paint("(X)", Ink::kUs) : paint("(O)", Ink::kThem));
  }
  const int count = ours_on_top ? ours : theirs;
  for (int shown = 1; shown <= count && cells.size() < kRows; ++shown) {
    const bool last = cells.size() + 1 == kRows && shown < count;
    const std::string cell = last ? fmt::format("{:>2} ", count) : ours_on_top ? " X " : " O ";
    cells.push_back(paint(cell, ours_on_top ? Ink::kUs : Ink::kThem));
  }
  if (cells.empty()) cells.push_back(paint(" · ", Ink::kFaint));
  cells.resize(kRows, "   ");
  return cells;
}

struct Half {
  std::string numbers = "  ";
  std::vector<std::string> rows = std::vector<std::string>(kRows, " │");
};

/// Twelve points from `first`, with the bar between them. Checkers wait on the bar beside the home
/// that they must enter.
Half draw_half(Game game, const Position& position, Point first, int step) {
  const auto& [us, them] = position;
  Half half;
  const auto append = [&](const std::vector<std::string>& cells, std::string_view edge) {
    for (int row = 0; row < kRows; ++row) half.rows[row].append(cells[row]).append(edge);
  };
  for (int i = 0; i < 12; ++i) {
    const Point point = first + step * i;
    half.numbers += fmt::format("{:>2} {}", point, i == 5 ? "     " : "");
    append(
        stack_cells(us.count(point), them.count(across(game, point)), us.pinned().contains(point)),
        i % 6 == 5 ? "│" : "");
    if (i != 5) continue;
    const int ours = step > 0 ? us.count(kBar) : 0;
    const int theirs = step < 0 ? them.count(kBar) : 0;
    append(ours + theirs > 0 ? stack_cells(ours, theirs, false)
                             : std::vector<std::string>(kRows, "   "),
           "│");
  }
  half.numbers.pop_back();
  return half;
}

void add_legend(const Side& side, const std::string& title, std::string* lines) {
  lines[0] += "  " + title;
  lines[1] += fmt::format("  {} pips, {} off", side.pips(), side.off());
  if (side.count(kBar) > 0) {
    lines[1] += fmt::format(", {} on the bar", side.count(kBar));
  }
  if (side.pinned().any()) lines[1] += fmt::format(", {} pinned", side.pinned().size());
}

}  // namespace

std::string draw_board(Game game, const Position& position, std::string_view our_name,
                       std::string_view their_name) {
  const Half top = draw_half(game, position, 13, 1);
  const Half bottom = draw_half(game, position, 12, -1);
  const std::string rule = "──────────────────";
  std::vector<std::string> lines = {top.numbers, fmt::format(" ┌{0}┬───┬{0}┐", rule)};
  lines.insert(lines.end(), top.rows.begin(), top.rows.end());
  lines.push_back(fmt::format(" │{0:18}│   │{0:18}│", ""));
  lines.insert(lines.end(), bottom.rows.rbegin(), bottom.rows.rend());
  lines.insert(lines.end(), {fmt::format(" └{0}┴───┴{0}┘", rule), bottom.numbers});

  const auto title = [](const std::string& mark, std::string_view name) {
    return name.empty() ? mark : fmt::format("{} {}", mark, name);
  };
  add_legend(position.them, title(paint("O", Ink::kThem), their_name), &lines[2]);
  add_legend(position.us, title(paint("X", Ink::kUs), our_name), &lines[lines.size() - 4]);
  std::string board;
  for (const std::string& line : lines) board += line + '\n';
  return board;
}

}  // namespace tavli::tools
