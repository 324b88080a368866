#pragma once

#include <cmath>

#include <nlohmann/json.hpp>

#include "tools/output/terminal.hpp"

namespace tavli::tools {

using Json = nlohmann::ordered_json;

/// Writes one line. Bytes that are not UTF-8 become U+FFFD.
inline void print_json(const Json& json) {
  print(json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

/// To the seven decimals that a float is good for.
inline double rounded(double value) {
  return std::round(value * 1e7) / 1e7 + 0.0;
}

}  // namespace tavli::tools
