#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace tavli {

using Seconds = std::chrono::duration<double>;

/// Reads `8h`, `20m`, `90s`, `250ms`, `1.5h`, `2d` or `1h30m`, from a millisecond to a year.
/// Throws InputError; a bare number is refused, since its unit would be a guess.
Seconds parse_duration(std::string_view text);

/// For people, to the second: `45s`, `20m05s`, `8h00m`.
std::string format_duration(Seconds duration);

class Stopwatch {
 public:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace tavli
