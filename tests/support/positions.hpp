#pragma once

#include <ostream>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "engine/notation/position_text.hpp"
#include "engine/rules/dice.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"

namespace tavli {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
inline void PrintTo(const Position& position, std::ostream* out) {
  *out << format_position(Game::kPlakoto, position).substr(8);
}

namespace test {

inline Position position_of(std::string_view text) {
  return parse_position_text(text).position;
}

/// Every game, with its option off and on.
inline constexpr auto kAllRules = [] {
  std::array<Rules, 2 * kGames.size()> all;
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = Rules::of(kGames[i / 2], i % 2 == 1);
  return all;
}();

/// Positions from seeded games of random play, and as many set up at random. None is finished.
std::vector<Position> sample_positions(const Rules& rules, int count, std::uint64_t seed);

/// Matches a function that throws an InputError with these words in its message.
inline auto refuses(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

inline Path data_file(std::string_view name) {
  return Path(TAVLI_SOURCE_DIR) / "tests/data" / name;
}

/// ASCII text as a Windows editor saves it in "Unicode".
std::string as_utf16(std::string_view text);

}  // namespace test
}  // namespace tavli
