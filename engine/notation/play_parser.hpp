#pragma once

#include <string_view>

#include "engine/rules/plays.hpp"
#include "engine/support/error.hpp"

namespace tavli {

/// The moves that were written are legal, but more must be played.
class UnfinishedPlay : public InputError {
 public:
  using InputError::InputError;
};

/// Reads a play as people and programs write it, and returns the position that it leads to:
/// `24/18 13/11`, `24-18, 13-11`, `24/13`, `24/18*/13`, `8/5(2)`, `bar/22` or `25/22`, `6/off` or
/// `6/0`, and `pass` or nothing. The order of the moves does not matter and `*` is optional.
/// Where `24/13` can go two ways, it means the one that does not hit on the way.
///
/// Throws InputError if the text is no play, or with the rule that the play breaks.
Position parse_play(const Rules& rules, const Position& position, Dice dice, std::string_view text);

}  // namespace tavli
