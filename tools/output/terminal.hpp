#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <system_error>

#include "engine/support/duration.hpp"

namespace tavli::tools {

class OutputError : public std::system_error {
 public:
  using std::system_error::system_error;
};

/// Writes to standard output. Throws OutputError.
void print(std::string_view text);
void flush_output();

/// One line on standard error, after `tavli: `.
void tell(std::string_view message);

enum class Ink { kPlain, kBold, kFaint, kUs, kThem };

/// The text in that ink if standard output is a terminal and `NO_COLOR` is not set; else as it is.
std::string paint(std::string_view text, Ink ink);

/// A line on standard error that shows how long work goes. On a terminal it is rewritten in place
/// and wiped at the end. Elsewhere it is written now and then, for logs. Any thread may use it.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// Shows what `describe` returns, if it is time to.
  template <class Describe>
  void update(Describe describe) {
    const std::lock_guard lock(mutex_);
    if (since_shown_.elapsed() >= interval_) show(describe());
  }

  /// To be called before anything else is written.
  void clear();

 private:
  void show(const std::string& text);

  std::mutex mutex_;
  bool on_terminal_;
  bool showing_ = false;
  Seconds interval_;
  Stopwatch since_shown_;
};

/// Such as `[#####-----] 52%`.
std::string progress_bar(double share);

}  // namespace tavli::tools
