#include "nn/shape.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::nn {

Shape widest_of(const Shape& a, const Shape& b) {
  Shape widest{a.hidden, std::max(a.scout, b.scout)};
  widest.hidden.resize(std::max(a.hidden.size(), b.hidden.size()));
  std::ranges::transform(b.hidden, widest.hidden, widest.hidden.begin(), std::ranges::max);
  return widest;
}

std::vector<int> parse_widths(std::string_view text) {
  const std::string list = replace_all(replace_all(to_lower(text), ",", "x"), "×", "x");
  std::vector<int> widths;
  for (const std::string_view item : split(list, 'x')) {
    const int width = to_int(trim(item)).value_or(0);
    if (width < 1 || width > kMaxWidth || widths.size() == kMaxHiddenLayers) {
      throw InputError("bad shape {}: write 1 to {} widths from 1 to {}, like 256x128", quote(text),
                       kMaxHiddenLayers, kMaxWidth);
    }
    widths.push_back(width);
  }
  return widths;
}

std::string format_widths(const std::vector<int>& widths) {
  return fmt::format("{}", fmt::join(widths, "x"));
}

}  // namespace tavli::nn
