#include "engine/support/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace tavli {
namespace {

std::atomic<bool> interrupt_flag{false};

void raise_interrupt_flag(int /*signal*/) {
  interrupt_flag = true;
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = raise_interrupt_flag;
    action.sa_flags = SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0);
    sigaction(signal, &action, nullptr);
  }
}

bool interrupted() {
  return interrupt_flag;
}

}  // namespace tavli
