#include "train/run/report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "eval/html/chart.hpp"
#include "eval/html/markup.hpp"
#include "eval/html/page.hpp"
#include "train/plan/settings.hpp"

namespace tavli::train {
namespace {

/// However long the run, the page shows about this many lines of its metrics.
constexpr std::size_t kMostPoints = 300;

std::string charts(const Plan& plan, std::span<const Metrics> history) {
  const bool hours = history.back().seconds > 3 * 3600;
  const std::string time = hours ? "hours" : "minutes";
  std::vector<eval::ChartPoint> strength;
  std::vector<eval::ChartPoint> loss;
  std::vector<eval::ChartPoint> speed;
  const std::size_t stride = history.size() / kMostPoints + 1;
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Metrics& line = history[i];
    const double x = line.seconds / (hours ? 3600 : 60);
    if (line.strength && line.against == plan.against) {
      strength.push_back({x, line.strength->points.value, line.strength->points.error});
    }
    if (i % stride != 0) continue;
    if (line.losses) loss.push_back({x, line.losses->main});
    speed.push_back({x, line.games_per_second});
  }
  if (!strength.empty()) {
    std::ranges::max_element(strength, {}, &eval::ChartPoint::y)->marked = true;
  }
  const auto chart = [&](const std::string& title, const auto& points, bool include_zero = true) {
    return eval::html_chart({title, time, {{"", points}}, include_zero});
  };
  const std::vector late(strength.begin() + strength.size() / 3, strength.end());
  return "<div class=\"grid\">\n" +
         chart("Points a game against " + plan.against + ", ± one standard error", strength) +
         chart("The same, close up: the last two thirds", late, false) +
         chart("Loss: how far the network is from its targets", loss) +
         chart("Games a second", speed) + "</div>\n";
}

std::string measurements(std::span<const Metrics> history) {
  std::vector<std::vector<std::string>> rows = {
      {"Time", "Games trained", "Model", "Against", "Points a game", "Games measured"}};
  for (auto line = history.rbegin(); line != history.rend() && rows.size() <= kMostPoints; ++line) {
    if (!line->strength) continue;
    rows.push_back({format_duration(Seconds(line->seconds)), std::to_string(line->games),
                    line->model, line->against, describe(*line->strength),
                    std::to_string(line->strength->games)});
  }
  return eval::html_table(rows);
}

}  // namespace

std::string training_report(const Plan& plan, std::span<const Metrics> history,
                            const std::optional<std::string>& verdict) {
  std::string body = "<p>The run has not reached its first checkpoint.</p>\n";
  if (!history.empty()) {
    const Metrics& last = history.back();
    body = fmt::format(
        "<p>{} games of self-play in {}; {}.</p>\n{}"
        "<p class=\"note\">The red point is the best measured. The loss drops at each new stage of "
        "targets, since much of it was their noise.</p>\n"
        "<h2>Measurements</h2>\n{}",
        last.games, format_duration(Seconds(last.seconds)),
        last.seconds_left > 0 ? format_duration(Seconds(last.seconds_left)) + " to go" : "finished",
        charts(plan, history), measurements(history));
  }
  if (verdict) body = "<pre>" + escape_markup(*verdict) + "</pre>\n" + body;
  std::vector<std::vector<std::string>> rows = {{"Option", "Value"}};
  for (const Setting& setting : settings()) {
    const std::string value = setting.write(plan);
    if (!value.empty()) rows.push_back({setting.name, value});
  }
  return eval::html_page(fmt::format("Training {}", title_of(plan.game())),
                         body + "<h2>Settings</h2>\n" + eval::html_table(rows));
}

}  // namespace tavli::train
