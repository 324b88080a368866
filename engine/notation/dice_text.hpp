#pragma once

#include <string>
#include <string_view>

#include "engine/rules/dice.hpp"

namespace tavli {

/// Reads `31`, `13`, `3-1`, `3,1` or `3 1`. Throws InputError.
Dice parse_dice(std::string_view text);

/// Whether the text is two digits, written as dice are. They may be out of range.
bool looks_like_dice(std::string_view text);

/// The higher die first: `31`.
std::string format_dice(Dice dice);

}  // namespace tavli
