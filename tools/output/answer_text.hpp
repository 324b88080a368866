#pragma once

#include <string>

#include "tools/api/answer.hpp"

namespace tavli::tools {

/// For people: the board, and a table.
std::string format_answer(const api::Answer& answer);

/// The plays alone, numbered.
std::string format_plays(const api::Answer& answer);

}  // namespace tavli::tools
