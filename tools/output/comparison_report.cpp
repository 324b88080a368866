#include "tools/output/comparison_report.hpp"

#include <algorithm>

#include "engine/support/text.hpp"
#include "eval/html/markup.hpp"
#include "eval/html/page.hpp"
#include "tools/output/json.hpp"
#include "tools/output/table.hpp"

namespace tavli::tools {
namespace {

using train::RunSummary;

struct TitledTable {
  std::string title;
  std::vector<Row> rows;
};

/// A row with a cell for each run.
template <class Cell>
Row row_of_runs(const RunComparison& comparison, std::string name, Cell cell_of) {
  Row row{std::move(name)};
  for (const RunSummary& run : comparison.runs) row.push_back(cell_of(run));
  return row;
}

Row head_of_runs(const RunComparison& comparison) {
  return row_of_runs(comparison, "", [](const RunSummary& run) { return run.name; });
}

TitledTable facts_table(const RunComparison& comparison) {
  TitledTable table{"The runs", {head_of_runs(comparison)}};
  const auto add = [&](const char* name, auto cell_of) {
    table.rows.push_back(row_of_runs(comparison, name, [&](const RunSummary& run) {
      return cell_of(run, run.history.empty() ? train::Metrics() : run.history.back());
    }));
  };
  add("Newest model", [](const auto& run, const auto&) { return nn::hash_of(run.newest.network); });
  add("Games", [](const auto&, const auto& last) { return std::to_string(last.games); });
  add("Time", [](const auto&, const auto& last) { return format_duration(Seconds(last.seconds)); });
  add("Core-hours", [](const auto&, const auto& last) {
    return last.core_seconds > 0 ? fmt::format("{:.3g}", last.core_seconds / 3600) : "";
  });
  return table;
}

TitledTable settings_table(const RunComparison& comparison) {
  TitledTable table{"Settings that differ", {head_of_runs(comparison)}};
  for (const std::string& name : differing_settings(comparison.runs)) {
    table.rows.push_back(row_of_runs(comparison, name, [&](const RunSummary& run) {
      return run.settings.contains(name) ? run.settings.at(name) : "unset";
    }));
  }
  if (table.rows.size() == 1) table = {"No settings differ", {}};
  return table;
}

/// A curve in a few rows: for each run, its last point in each stretch.
TitledTable curve_table(const RunComparison& comparison, const eval::Chart& chart) {
  constexpr int kStretches = 5;
  TitledTable table{chart.title, {head_of_runs(comparison)}};
  table.rows[0][0] = "By " + chart.x_label;
  double most = 0;
  for (const eval::ChartLine& line : chart.lines) {
    if (!line.points.empty()) most = std::max(most, line.points.back().x);
  }
  for (int stretch = 1; stretch <= kStretches; ++stretch) {
    const double from = most * (stretch - 1) / kStretches;
    const double to = stretch == kStretches ? most : most * stretch / kStretches;
    Row row{fmt::format("{:.3g}", to)};
    for (const eval::ChartLine& line : chart.lines) {
      std::string& cell = row.emplace_back();
      for (const eval::ChartPoint& point : line.points) {
        if (point.x > from && point.x <= to) cell = train::describe({{point.y, point.error}});
      }
    }
    if (std::ranges::count(row, "") < std::ssize(chart.lines)) table.rows.push_back(row);
  }
  return table;
}

TitledTable match_table(const RunComparison& comparison) {
  TitledTable table{fmt::format("Their newest models, at {} ply with luck taken out (seed {})",
                                comparison.ply, comparison.seed),
                    {{"Run", "Against", "Points a game", "Games"}}};
  for (const eval::Score& score : comparison.scores) {
    table.rows.push_back(
        {comparison.runs[score.entrants[0]].name, comparison.runs[score.entrants[1]].name,
         describe(train::Strength::of(score.points)), std::to_string(score.games())});
  }
  return table;
}

Json run_json(const RunSummary& run, const std::vector<std::string>& differing) {
  Json json = {{"run", run.name},
               {"model", nn::hash_of(run.newest.network)},
               {"settings", Json::object()},
               {"metrics", Json::array()}};
  for (const std::string& name : differing) {
    json["settings"][name] = run.settings.contains(name) ? Json(run.settings.at(name)) : Json();
  }
  for (const train::Metrics& line : run.history) {
    json["metrics"].push_back(Json::parse(to_json_text(line)));
  }
  return json;
}

}  // namespace

void print_comparison_text(const RunComparison& comparison) {
  std::vector tables = {facts_table(comparison), settings_table(comparison)};
  std::vector<eval::Chart> charts = curves_of(comparison.runs);
  charts.pop_back();  // Losses under different targets say little without their picture.
  for (const eval::Chart& chart : charts) tables.push_back(curve_table(comparison, chart));
  tables.push_back(match_table(comparison));
  for (const auto& [title, rows] : tables) {
    print(paint(printable(title), Ink::kBold) + '\n' +
          (rows.empty() ? "" : format_table(rows, "lr")) + '\n');
  }
}

void print_comparison_json(const RunComparison& comparison) {
  Json json = {{"runs", Json::array()},
               {"matches", Json::array()},
               {"ply", comparison.ply},
               {"seed", comparison.seed}};
  const std::vector<std::string> differing = differing_settings(comparison.runs);
  for (const RunSummary& run : comparison.runs) json["runs"].push_back(run_json(run, differing));
  for (const eval::Score& score : comparison.scores) {
    const eval::Estimate points = score.points.estimate();
    json["matches"].push_back({{"run", comparison.runs[score.entrants[0]].name},
                               {"against", comparison.runs[score.entrants[1]].name},
                               {"points_per_game", points.value},
                               {"stderr", points.error},
                               {"games", score.games()}});
  }
  print_json(json);
}

std::string comparison_page(const RunComparison& comparison) {
  std::string body = "<div class=\"grid\">\n";
  for (const eval::Chart& chart : curves_of(comparison.runs)) body += html_chart(chart);
  body += "</div>\n";
  for (const auto& [title, rows] :
       {match_table(comparison), facts_table(comparison), settings_table(comparison)}) {
    body += fmt::format("<h2>{}</h2>\n{}", escape_markup(title), eval::html_table(rows));
  }
  return eval::html_page("Training runs compared", body);
}

}  // namespace tavli::tools
