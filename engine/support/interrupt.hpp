#pragma once

#include <array>
#include <csignal>

namespace tavli {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP only raise a flag, so that work can be saved.
/// Another Ctrl-C, a second or more later, ends the process at once.
/// A SIGHUP that is ignored (nohup) stays ignored.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, kSignals.size()> before_{};
};

/// Whether one of those signals has arrived.
bool interrupted();

}  // namespace tavli
