#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <stop_token>

namespace tavli {

/// How far a piece of work has come.
struct Progress {
  double share = 0;         ///< From 0 to 1; in a search, of the ply in hand.
  int ply = 0;              ///< That ply.
  std::int64_t trials = 0;  ///< Of a rollout, with its largest standard error.
  double error = 0;
};

/// How the one who asked for some work follows it, and stops it.
struct Watch {
  std::stop_token stop{};
  /// Called often, from any thread.
  std::function<void(const Progress&)> on_progress{};

  bool stopped() const { return stop.stop_requested(); }

  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
};

/// Work was stopped before it had any answer to give.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("stopped before there was an answer") {}
};

}  // namespace tavli
