#include "engine/support/duration.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {

Seconds parse_duration(std::string_view text) {
  static const std::map<std::string_view, double> units = {
      {"ms", 1e-3}, {"s", 1}, {"sec", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  const std::string compact = replace_all(to_lower(trim(text)), " ", "");
  std::string_view rest = compact;
  double total = 0;
  do {
    double amount = 0;
    const auto [end, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), amount, std::chars_format::fixed);
    rest.remove_prefix(end - rest.data());
    const auto unit = units.find(rest.substr(0, rest.find_first_of("0123456789.")));
    if (error != std::errc() || unit == units.end()) {
      throw InputError("{} is not a time: write it like 90s, 20m or 8h", quote(text));
    }
    total += amount * unit->second;
    rest.remove_prefix(unit->first.size());
  } while (!rest.empty());
  if (!(total >= 1e-3 && total <= 365 * 86400.0)) {
    throw InputError("{} is out of range: a time runs from 1ms to 365d", quote(text));
  }
  return Seconds(total);
}

std::string format_duration(Seconds duration) {
  const long long seconds = std::llround(std::clamp(duration.count(), 0.0, 1e12));
  if (seconds < 60) return fmt::format("{}s", seconds);
  if (seconds < 3600) return fmt::format("{}m{:02}s", seconds / 60, seconds % 60);
  return fmt::format("{}h{:02}m", seconds / 3600, seconds / 60 % 60);
}

}  // namespace tavli
