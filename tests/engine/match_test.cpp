#include "engine/match/match_score.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

std::vector<Game> greek() {
  return {kGames.begin(), kGames.end()};
}

Outcome draw_outcome(Game game, Random& random) {
  double left = random.uniform();
  for (const Outcome outcome : kOutcomes) {
    left -= description_of(game).starter[outcome];
    if (left < 0) return outcome;
  }
  return Outcome::kTie;
}

TEST(MatchTable, AgreesWithMatchesPlayedByTheRules) {
  const MatchTable table(greek(), 5, 3);
  Random random(1);
  for (std::size_t first = 0; first < kGames.size(); ++first) {
    constexpr int kMatches = 40'000;
    int won = 0;
    for (int match = 0; match < kMatches; ++match) {
      std::array needs = {5, 3};
      std::size_t game = first;
      for (int starter = 0; needs[0] > 0 && needs[1] > 0;) {
        const int points = points_of(draw_outcome(kGames[game % kGames.size()], random));
        starter = points == 0 ? random.below(2) : points > 0 ? starter : 1 - starter;
        needs[starter] -= std::abs(points);
        game += points != 0;
      }
      won += needs[0] <= 0;
    }
    EXPECT_NEAR(table.chance(5, 3, first, Starter::kUs), 1.0 * won / kMatches, 0.007);
  }
}

TEST(MatchTable, IsTheSameForBothSides) {
  const MatchTable table(greek(), 7, 7);
  for (int score = 0; score < 7 * 7 * 3; ++score) {
    const int a = 1 + score % 7;
    const int b = 1 + score / 7 % 7;
    ASSERT_NEAR(table.chance(a, b, score / 49, Starter::kUs),
                1 - table.chance(b, a, score / 49, Starter::kThem), 1e-9);
  }
}

TEST(MatchStakes, MakeADoubleWorthNothingOrEverything) {
  const MatchStakes last_game = match_stakes({7, 6, 6, greek(), 1});
  EXPECT_EQ(last_game.stakes.win2, 1);
  EXPECT_EQ(last_game.stakes.lose2, -1);
  EXPECT_NEAR(last_game.match_chance({{0.1F, 0.2F, 0.3F, 0.2F, 0.2F}}), 0.4, 1e-6);
  const MatchStakes behind = match_stakes({7, 5, 6, greek(), 0});
  EXPECT_NEAR(behind.match_chance(Chances::certain(Outcome::kWin2)), 1, 1e-6);
  EXPECT_NEAR(behind.stakes.win2, 2.8, 0.2);
  EXPECT_EQ(behind.stakes.lose2, -1);
  // Far from the end it is worth a little under 2, since any win also wins the next start.
  EXPECT_NEAR(match_stakes({99, 0, 0, greek(), 0}).stakes.win2, 1.9, 0.09);
}

TEST(MatchStakes, StayInRangeAtTheMostLopsidedScore) {
  const Stakes leader = match_stakes({99, 98, 0, greek(), 2}).stakes;
  EXPECT_EQ(leader.win2, 1);
  EXPECT_THAT(leader.lose2, testing::AllOf(testing::Gt(-3), testing::Lt(-1.5)));
}

}  // namespace
}  // namespace tavli::test
