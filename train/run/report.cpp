#include "train/run/report.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "eval/html/chart.hpp"
#include "eval/html/page.hpp"

namespace tavli::train {
namespace {

/// However long the run, the page shows about this many lines of its metrics.
constexpr std::size_t kMostPoints = 300;

std::string charts(const Plan& plan, std::span<const Metrics> history) {
  const bool hours = history.back().seconds > 3 * 3600;
  const std::string time = hours ? "hours" : "minutes";
  eval::Chart strength{
      "Points a game against " + plan.against + ", ± one standard error", time, {}};
  eval::Chart close_up{"The same, close up: the last two thirds", time, {}, false};
  eval::Chart loss{"Loss: how far the network is from its targets", time, {}};
  eval::Chart speed{"Games a second", time, {}};
  const std::size_t stride = history.size() / kMostPoints + 1;
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Metrics& line = history[i];
    const double x = line.seconds / (hours ? 3600 : 60);
    if (line.strength && line.against == plan.against) {
      strength.points.push_back({x, line.strength->points.value, line.strength->points.error});
    }
    if (i % stride != 0) continue;
    if (line.losses) loss.points.push_back({x, line.losses->main});
    speed.points.push_back({x, line.games_per_second});
  }
  if (!strength.points.empty()) {
    std::ranges::max_element(strength.points, {}, &eval::ChartPoint::y)->marked = true;
  }
  close_up.points.assign(strength.points.begin() + strength.points.size() / 3,
                         strength.points.end());
  return "<div class=\"grid\">\n" + html_chart(strength) + html_chart(close_up) + html_chart(loss) +
         html_chart(speed) + "</div>\n";
}

std::string measurements(std::span<const Metrics> history) {
  std::vector<std::vector<std::string>> rows = {
      {"Time", "Games trained", "Model", "Against", "Points a game", "Games measured"}};
  for (auto line = history.rbegin(); line != history.rend() && rows.size() <= kMostPoints; ++line) {
    if (!line->strength) continue;
    const auto& [points, games] = *line->strength;
    rows.push_back({format_duration(Seconds(line->seconds)), std::to_string(line->games),
                    line->model, line->against,
                    fmt::format("{:+.3f} ± {:.3f}", points.value, points.error),
                    std::to_string(games)});
  }
  return eval::html_table(rows);
}

}  // namespace

std::string training_report(const Plan& plan, std::span<const Metrics> history) {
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
  std::vector<std::vector<std::string>> settings = {{"Option", "Value"}};
  for (const Setting& setting : settings_of(plan)) {
    if (!setting.value.empty()) settings.push_back({setting.name, setting.value});
  }
  return eval::html_page(fmt::format("Training {}", title_of(plan.recipe.rules.game)),
                         body + "<h2>Settings</h2>\n" + eval::html_table(settings));
}

}  // namespace tavli::train
