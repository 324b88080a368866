#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tavli::nn {

inline constexpr int kMaxWidth = 2048;
inline constexpr int kMaxHiddenLayers = 6;

/// The widths of a model's hidden layers.
struct Shape {
  std::vector<int> hidden;
  int scout = 0;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// The least shape that has every layer of both, at its full width.
Shape widest_of(const Shape& a, const Shape& b);

/// Reads `256x128` or `256,128`. Throws InputError.
std::vector<int> parse_widths(std::string_view text);

std::string format_widths(const std::vector<int>& widths);

}  // namespace tavli::nn
