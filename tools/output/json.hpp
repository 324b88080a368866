#pragma once

#include "tools/api/json.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {

using api::Json;
using api::rounded;

inline void print_json(const Json& json) {
  print(api::json_text(json) + '\n');
}

}  // namespace tavli::tools
