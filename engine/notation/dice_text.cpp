#include "engine/notation/dice_text.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {

bool looks_like_dice(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  text = trim(text);
  if (text.size() < 2 || !is_digit(text.front()) || !is_digit(text.back())) return false;
  const std::string_view between = trim(text.substr(1, text.size() - 2));
  return between.empty() || between == "-" || between == ",";
}

Dice parse_dice(std::string_view text) {
  text = trim(text);
  if (!looks_like_dice(text)) {
    throw InputError("cannot read the dice {}: write two numbers from 1 to 6, like 31 or 3-1",
                     quote(text));
  }
  const Dice dice(text.front() - '0', text.back() - '0');
  if (dice.low() < 1 || dice.high() > 6) {
    throw InputError("bad dice {}: a die runs from 1 to 6", quote(text));
  }
  return dice;
}

std::string format_dice(Dice dice) {
  return fmt::format("{}{}", dice.high(), dice.low());
}

}  // namespace tavli
