#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "train/learn/learner.hpp"
#include "train/run/strength.hpp"

namespace tavli::train {

/// A line of `metrics.jsonl`. Rates and means are over the time since the line before.
struct Metrics {
  std::uint64_t games = 0;
  std::uint64_t positions = 0;
  double seconds = 0;
  double seconds_left = 0;
  double games_per_second = 0;
  std::optional<Losses> losses;  ///< Nothing if no step was taken.
  double learning_rate = 0;
  double playing_share = 0;      ///< Of the time spent playing or learning.
  double measuring_seconds = 0;  ///< In the whole run.
  std::string model;             ///< Its hash.
  std::string against;
  std::optional<Strength> strength;
};

std::string to_json_text(const Metrics& metrics);

/// Nothing if the line is damaged.
std::optional<Metrics> metrics_from_json_text(const std::string& line);

}  // namespace tavli::train
