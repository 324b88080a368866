#include "tools/cli/signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <ctime>
#include <utility>

namespace tavli::tools {
namespace {

/// When the first signal came, in milliseconds; 0 until then.
std::atomic<long long> interrupt_time{0};
sem_t wake_up;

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
  sem_post(&wake_up);
}

}  // namespace

StopOnSignal::StopOnSignal(std::stop_source source) : source_(std::move(source)) {
  interrupt_time = 0;
  sem_init(&wake_up, 0, 0);
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &before_[i]);
    if (kSignals[i] == SIGHUP && before_[i].sa_handler == SIG_IGN) continue;
    sigaction(kSignals[i], &action, nullptr);
  }
  // Last, so that whoever sees this thread knows that the signals are caught.
  waiter_ = std::thread([this] {
    while (sem_wait(&wake_up) != 0) {
    }
    if (has_come()) source_.request_stop();
  });
}

StopOnSignal::~StopOnSignal() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &before_[i], nullptr);
  sem_post(&wake_up);
  waiter_.join();
}

bool StopOnSignal::has_come() {
  return interrupt_time != 0;
}

}  // namespace tavli::tools
