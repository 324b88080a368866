#include "train/run/metrics.hpp"

#include <nlohmann/json.hpp>

#include "engine/support/text.hpp"

namespace tavli::train {

std::string to_json_text(const Metrics& metrics) {
  nlohmann::ordered_json line = {{"version", 1},
                                 {"games", metrics.games},
                                 {"positions", metrics.positions},
                                 {"seconds", metrics.seconds},
                                 {"seconds_left", metrics.seconds_left},
                                 {"games_per_second", metrics.games_per_second},
                                 {"learning_rate", metrics.learning_rate},
                                 {"playing_share", metrics.playing_share},
                                 {"measuring_seconds", metrics.measuring_seconds},
                                 {"model", metrics.model}};
  if (metrics.core_seconds > 0) {
    line["core_seconds"] = metrics.core_seconds;
    line["serial_share"] = metrics.serial_share;
  }
  if (metrics.losses) {
    line["loss"] = metrics.losses->main;
    line["scout_loss"] = metrics.losses->scout;
  }
  if (metrics.strength) {
    line["against"] = printable(metrics.against);
    line["points_per_game"] = metrics.strength->points.value;
    line["stderr"] = metrics.strength->points.error;
    line["measured_games"] = metrics.strength->games;
  }
  return line.dump();
}

std::optional<Metrics> metrics_from_json_text(const std::string& line) {
  try {
    const auto json = nlohmann::json::parse(line);
    Metrics metrics;
    json.at("games").get_to(metrics.games);
    json.at("positions").get_to(metrics.positions);
    json.at("seconds").get_to(metrics.seconds);
    json.at("seconds_left").get_to(metrics.seconds_left);
    json.at("games_per_second").get_to(metrics.games_per_second);
    json.at("learning_rate").get_to(metrics.learning_rate);
    json.at("playing_share").get_to(metrics.playing_share);
    json.at("measuring_seconds").get_to(metrics.measuring_seconds);
    json.at("model").get_to(metrics.model);
    metrics.core_seconds = json.value("core_seconds", 0.0);
    metrics.serial_share = json.value("serial_share", 0.0);
    if (json.contains("loss")) metrics.losses = {json.at("loss"), json.at("scout_loss")};
    if (json.contains("against")) {
      json.at("against").get_to(metrics.against);
      metrics.strength = {{json.at("points_per_game"), json.at("stderr")},
                          json.at("measured_games")};
    }
    return metrics;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace tavli::train
