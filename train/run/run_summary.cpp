#include "train/run/run_summary.hpp"

#include <algorithm>
#include <set>

#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"
#include "nn/files/model_source.hpp"
#include "train/plan/settings.hpp"
#include "train/run/run_folder.hpp"

namespace tavli::train {
namespace {

constexpr std::size_t kMaxLogBytes = 1 << 28;

template <class Read>
void for_each_line(const Path& file, Read read) {
  if (!std::filesystem::exists(file)) return;
  LineReader reader = LineReader::from_bytes(read_file(file, kMaxLogBytes));
  while (const std::optional<Line> line = reader.next()) read(line->text);
}

/// What is between the quotes, if it has any.
std::string_view unquoted(std::string_view value) {
  if (!value.starts_with('"') && !value.starts_with('\'')) return value;
  return value.substr(1, value.find(value.front(), 1) - 1);
}

}  // namespace

RunSummary read_run(const std::string& folder) {
  const Path path(folder);
  std::error_code ignored;
  if (!std::filesystem::exists(path / nn::kNewestModelFile, ignored)) {
    throw InputError("{} is not the folder of a training run: it has no {}", quote(folder),
                     nn::kNewestModelFile);
  }
  RunSummary run{printable(folder), nn::load_model(path / nn::kNewestModelFile), {}, {}};
  for_each_line(path / kMetricsFile, [&](const std::string& line) {
    if (const auto metrics = metrics_from_json_text(line)) run.history.push_back(*metrics);
  });
  // Those that were left to the trainer are there too, as comments.
  for_each_line(path / kSettingsFile, [&](std::string_view line) {
    if (line.starts_with('#')) line.remove_prefix(1);
    const auto equals = line.find('=');
    if (equals == std::string_view::npos) return;
    run.settings[std::string(trim(line.substr(0, equals)))] =
        printable(unquoted(trim(line.substr(equals + 1))));
  });
  for_each_line(path / kVerdictFile,
                [&](std::string_view line) { run.verdict += printable(line) + '\n'; });
  return run;
}

std::vector<Path> models_in(const Path& folder) {
  std::vector<Path> models;
  std::error_code ignored;
  for (const Path& place : {folder, folder / kSnapshotFolder}) {
    const std::size_t first = models.size();
    for (const auto& entry : std::filesystem::directory_iterator(place, ignored)) {
      if (entry.path().extension() == ".safetensors") models.push_back(entry.path());
    }
    std::sort(models.begin() + first, models.end());
  }
  return models;
}

std::vector<std::string> differing_settings(std::span<const RunSummary> runs) {
  std::vector<std::string> names;
  for (const Setting& setting : settings()) {
    std::set<std::string> values;
    for (const RunSummary& run : runs) {
      const auto value = run.settings.find(setting.name);
      values.insert(value == run.settings.end() ? "" : value->second);
    }
    if (values.size() > 1) names.push_back(setting.name);
  }
  return names;
}

std::vector<eval::Chart> curves_of(std::span<const RunSummary> runs) {
  bool by_hours = true;
  std::set<std::string> opponents;
  for (const RunSummary& run : runs) {
    for (const Metrics& line : run.history) {
      by_hours &= line.core_seconds > 0 || line.games == 0;
      if (line.strength) opponents.insert(line.against);
    }
  }
  std::vector<eval::Chart> charts;
  const auto add_chart = [&](const std::string& title, auto point_of) {
    eval::Chart chart{title, by_hours ? "core-hours" : "thousands of games", {}};
    for (const RunSummary& run : runs) {
      eval::ChartLine& curve = chart.lines.emplace_back(eval::ChartLine{run.name, {}});
      for (const Metrics& line : run.history) {
        const std::optional<eval::Estimate> y = point_of(line);
        const double x = by_hours ? line.core_seconds / 3600 : line.games / 1e3;
        if (y) curve.points.push_back({x, y->value, y->error});
      }
    }
    charts.push_back(std::move(chart));
  };
  for (const std::string& opponent : opponents) {
    add_chart("Points a game against " + opponent, [&](const Metrics& line) {
      return line.strength && line.against == opponent ? std::optional(line.strength->points)
                                                       : std::nullopt;
    });
  }
  add_chart("Loss", [](const Metrics& line) {
    return line.losses ? std::optional(eval::Estimate{line.losses->main}) : std::nullopt;
  });
  return charts;
}

}  // namespace tavli::train
