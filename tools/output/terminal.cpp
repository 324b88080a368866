#include "tools/output/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "tools/cli/signals.hpp"

namespace tavli::tools {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal(int descriptor) {
  return ::isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

void check_output() {
  // After a hang-up there is nobody left to read, and what matters is that the work is saved.
  if (std::ferror(stdout) == 0 || StopOnSignal::has_come()) return;
  throw OutputError(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  check_output();
}

void flush_output() {
  std::fflush(stdout);
  check_output();
}

void tell(std::string_view message) {
  std::fflush(stdout);
  std::fputs(fmt::format("tavli: {}\n", printable(message)).c_str(), stderr);
}

std::string paint(std::string_view text, Ink ink) {
  static const bool colour = is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
  if (!colour || ink == Ink::kPlain) return std::string(text);
  constexpr std::array kCodes = {"", "1", "2", "1;36", "1;31"};
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<int>(ink)], text);
}

ProgressLine::ProgressLine()
    : on_terminal_(is_terminal(STDERR_FILENO)), interval_(on_terminal_ ? 0.25 : 30) {}

void ProgressLine::clear() {
  const std::lock_guard lock(mutex_);
  if (showing_) std::fputs("\r\x1b[K", stderr);
  showing_ = false;
}

void ProgressLine::show(const std::string& text) {
  since_shown_ = {};
  showing_ = on_terminal_;
  // On a terminal, wrapping is switched off while it is written, so that it stays one line.
  const std::string line = on_terminal_ ? "\r\x1b[K\x1b[?7l" + text + "\x1b[?7h" : text + '\n';
  std::fputs(line.c_str(), stderr);
}

std::string progress_bar(double share) {
  constexpr int kWidth = 20;
  share = std::clamp(share, 0.0, 1.0);
  return fmt::format("[{:-<{}}] {:2.0f}%", std::string(static_cast<int>(share * kWidth), '#'),
                     kWidth, 100 * share);
}

}  // namespace tavli::tools
