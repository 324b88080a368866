#pragma once

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

namespace tavli::tools {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP only ask for a stop, so that work can be saved.
/// Another Ctrl-C, a second or more later, ends the process at once.
/// A SIGHUP that is ignored (nohup) stays ignored. There may be one at a time.
class StopOnSignal {
 public:
  explicit StopOnSignal(std::stop_source source = {});
  StopOnSignal(const StopOnSignal&) = delete;
  StopOnSignal& operator=(const StopOnSignal&) = delete;
  ~StopOnSignal();

  std::stop_token token() const { return source_.get_token(); }

  /// Whether one of those signals came to the latest of these.
  static bool has_come();

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, kSignals.size()> before_{};
  std::stop_source source_;
  std::thread waiter_;  // A handler may not ask for the stop itself.
};

}  // namespace tavli::tools
