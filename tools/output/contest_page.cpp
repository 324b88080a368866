#include "tools/output/contest_page.hpp"

#include <algorithm>
#include <cmath>

#include "eval/html/markup.hpp"
#include "eval/html/page.hpp"
#include "tools/output/contest_report.hpp"
#include "tools/output/table.hpp"

namespace tavli::tools {
namespace {

using Names = std::vector<std::string>;

/// Each rating as a dot, with a bar of two standard errors to either side.
std::string error_bars(const std::vector<eval::Standing>& table, const Names& names) {
  constexpr int kRow = 38;
  constexpr double kMiddle = 320;
  double reach = 1e-3;
  for (const eval::Standing& s : table)
    reach = std::max(reach, std::abs(s.rating.value) + 2 * s.rating.error);
  const auto x = [&](double value) { return kMiddle + 300 * value / reach; };
  const std::size_t height = kRow * table.size() + 8;
  std::string svg = fmt::format(
      R"(<figure><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {}" role="img" font-size="13" text-anchor="middle">)"
      R"(<title>Ratings with their errors</title><path d="M{} 0v{}" stroke="#ccc"/>)",
      height + 20, kMiddle, height);
  int y = kRow - 10;
  for (const auto& [entrant, games, rating, elo] : table) {
    svg += fmt::format(
        R"(<path d="M{0:.1f} {2}H{1:.1f}m0-4v8M{0:.1f} {2}m0-4v8" stroke="#1565c0" stroke-width="2"/>)"
        R"(<circle cx="{3:.1f}" cy="{2}" r="4" fill="#1565c0"/>)"
        R"(<text x="{3:.1f}" y="{2}" dy="-9" text-anchor="{4}">{5}</text>)",
        x(rating.value - 2 * rating.error), x(rating.value + 2 * rating.error), y, x(rating.value),
        rating.value > 0 ? "end" : "start", escape_markup(names[entrant]));
    y += kRow;
  }
  for (const double value : {-0.9 * reach, 0.0, 0.9 * reach}) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" fill="#666">{}</text>)", x(value), height + 14,
                       format_equity(value));
  }
  return svg +
         "</svg><figcaption class=\"note\">Points a game against the average player. A bar is two "
         "standard errors each way.</figcaption></figure>\n";
}

std::string standings_table(const std::vector<eval::Standing>& table, const Names& names,
                            const eval::ContestSetup& setup) {
  std::vector<Row> rows = {{"Player", "Points a game", "Elo", "Games", "Is"}};
  for (const auto& [entrant, games, rating, elo] : table) {
    rows.push_back({fmt::format("{}. {}", rows.size(), names[entrant]), with_error(rating),
                    fmt::format("{:+.1f} ± {:.1f}", elo.value, elo.error), std::to_string(games),
                    eval::identity_in(setup.players[entrant].identity, setup.terms.games)});
  }
  return eval::html_table(rows);
}

std::string crosstable(const std::vector<eval::Standing>& table, const Names& names,
                       const eval::Scoreboard& board) {
  std::vector<std::size_t> places(table.size());
  std::vector<Row> rows = {{"Points a game against"}};
  for (const eval::Standing& standing : table) {
    rows[0].push_back(std::to_string(places[standing.entrant] = rows.size()));
    rows.emplace_back(1 + table.size(), "·");
    rows.back()[0] = fmt::format("{}. {}", rows.size() - 1, names[standing.entrant]);
  }
  for (const eval::Score& score : board.scores()) {
    if (score.games() == 0) continue;
    const auto [first, second] = score.entrants;
    const auto [lead, error] = score.points.estimate();
    rows[places[first]][places[second]] = fmt::format("{} ± {:.3f}", format_equity(lead), error);
    rows[places[second]][places[first]] = fmt::format("{} ± {:.3f}", format_equity(-lead), error);
  }
  return eval::html_table(rows);
}

std::string pairings_table(const Names& names, const eval::Scoreboard& board) {
  const eval::Terms& terms = board.terms();
  std::vector<Game> games(kGames.begin(), kGames.end());
  std::erase_if(games, [&](Game game) { return std::ranges::count(terms.games, game) == 0; });
  std::vector<Row> rows = {{"Pairing", "Games"}};
  for (const Game game : games) rows[0].emplace_back(title_of(game));
  if (terms.match_length > 0) rows[0].emplace_back("Share of matches");
  if (terms.sprt) rows[0].emplace_back("Verdict");
  rows[0].insert(rows[0].end(), {"Overruns", "Forfeits"});
  for (const eval::Score& score : board.scores()) {
    Row& row =
        rows.emplace_back(Row{names[score.entrants[0]] + " against " + names[score.entrants[1]],
                              std::to_string(score.games())});
    for (const Game game : games) row.push_back(with_error(score.by_game[game].points.estimate()));
    const auto [lead, error] = score.match_lead.estimate();
    if (terms.match_length > 0) row.push_back(fmt::format("{:.4f} ± {:.4f}", 0.5 + lead, error));
    if (terms.sprt) row.emplace_back(name_of(score.verdict.value_or(eval::Verdict::kUndecided)));
    for (const auto& [ours, theirs] : {score.overruns, score.faults})
      row.push_back(fmt::format("{}, {}", ours, theirs));
  }
  return eval::html_table(rows);
}

}  // namespace

std::string contest_page(const eval::ContestSetup& setup, const eval::Scoreboard& board) {
  const Names names = setup.names();
  const std::vector<eval::Standing> table =
      eval::standings(static_cast<int>(names.size()), board.scores());
  return eval::html_page(
      names.size() == 2 ? "Match" : "Tournament",
      fmt::format(
          "<p>{}. {} Each ± is one standard "
          "error.{}</p>\n<h2>Standings</h2>\n{}{}<h2>Crosstable</h2>\n{}<h2>Pairings</h2>\n{}",
          describe_terms(setup.terms), setup.luck ? "Luck is taken out." : "Luck is not taken out.",
          board.finished() ? "" : " <b>It is not finished.</b>",
          standings_table(table, names, setup), error_bars(table, names),
          crosstable(table, names, board), pairings_table(names, board)));
}

}  // namespace tavli::tools
