// Prints the table of match chances that the manual has: the Greek match to 7.

#include "engine/match/match_table.hpp"

#include <fmt/format.h>

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace tavli;
  constexpr int kLength = 7;
  const MatchTable table({kGames.begin(), kGames.end()}, kLength, kLength);
  for (std::size_t game = 0; game < kGames.size(); ++game) {
    fmt::print("\n| {} next |", title_of(kGames[game]));
    for (int theirs = 0; theirs < kLength; ++theirs) fmt::print(" {} |", theirs);
    fmt::print("\n|---|");
    for (int theirs = 0; theirs < kLength; ++theirs) fmt::print("--:|");
    for (int ours = 0; ours < kLength; ++ours) {
      fmt::print("\n| **{}** |", ours);
      for (int theirs = 0; theirs < kLength; ++theirs) {
        fmt::print(" {:.1f} |",
                   100 * table.chance(kLength - ours, kLength - theirs, game, Starter::kUs));
      }
    }
    fmt::print("\n");
  }
}
