#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "train/play/strength.hpp"

namespace tavli::train {

struct Losses {
  double main = 0;   ///< The Kullback–Leibler divergence of the chances from their targets.
  double scout = 0;  ///< The same for the scout's preference between two plays.
};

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
  double core_seconds = 0;       ///< Processor time in the whole run, without its matches.
  double serial_share = 0;       ///< The share of that which lies on the critical path.
  std::string model;             ///< Its hash.
  std::string against;
  std::optional<Strength> strength;
};

std::string to_json_text(const Metrics& metrics);

/// Nothing if the line is damaged.
std::optional<Metrics> metrics_from_json_text(const std::string& line);

}  // namespace tavli::train
