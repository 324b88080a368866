#include "engine/support/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <ctime>

namespace tavli {
namespace {

/// When the first signal came, in milliseconds; 0 until then.
std::atomic<long long> interrupt_time{0};

void note_interrupt(int signal) {
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const long long now = clock.tv_sec * 1000LL + clock.tv_nsec / 1'000'000 + 1;
  long long first = 0;
  // Wrappers such as timeout(1) send one Ctrl-C twice, so a quick second one does not count.
  if (!interrupt_time.compare_exchange_strong(first, now) && signal == SIGINT &&
      now > first + 1000) {
    _exit(128 + SIGINT);
  }
}

}  // namespace

InterruptGuard::InterruptGuard() {
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &before_[i]);
    if (kSignals[i] == SIGHUP && before_[i].sa_handler == SIG_IGN) continue;
    sigaction(kSignals[i], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &before_[i], nullptr);
}

bool interrupted() {
  return interrupt_time != 0;
}

}  // namespace tavli
