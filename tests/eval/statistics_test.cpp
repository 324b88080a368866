#include <cmath>
#include <numbers>

#include "eval/statistics/ratings.hpp"
#include "eval/statistics/sprt.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

using eval::Verdict;

double normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

/// The total of a pair. As in real matches, many pairs cancel out and a few are far off.
double simulated_pair(double gain, Random& random) {
  const double spread = random.chance(0.3) ? 0 : random.chance(0.9) ? 0.3 : 1;
  return 2 * gain + spread * normal(random);
}

TEST(PerGame, MatchesTheTextbookOnFixedNumbers) {
  eval::PerGame pairs;
  for (const double total : {1, 0, -1, 2}) pairs.add_pair(total, 2);
  EXPECT_DOUBLE_EQ(pairs.mean(), 0.25);
  // Student's t with three degrees of freedom is 3.182 where the normal is 1.960.
  EXPECT_NEAR(pairs.estimate().error, std::sqrt((1.25 + 0.0625) / 3 / 4) * 3.182 / 1.96, 1e-3);
}

TEST(PerGame, IntervalsCoverTheTruthAsOftenAsTheySay) {
  Random random(1);
  for (const bool matches : {false, true}) {
    int covered = 0;
    for (int run = 0; run < 2000; ++run) {
      eval::PerGame points;
      for (int pair = 0; pair < 200; ++pair) {
        const int games = matches ? 4 + random.below(12) : 2;
        points.add_pair(simulated_pair(0.05 * games / 2, random), games);
      }
      covered += std::abs(points.mean() - 0.05) < 1.96 * points.estimate().error;
    }
    EXPECT_NEAR(covered / 2000.0, 0.95, 0.015);
  }
}

TEST(PerGame, CoversTheTruthWithFewPairsToo) {
  Random random(4);
  for (const int pairs : {2, 3, 5, 10, 30}) {
    std::array<int, 2> covered{};
    for (int run = 0; run < 1000; ++run) {
      eval::PerGame adjusted;
      eval::PerGame plain(eval::PerGame::kPlainSpread);
      for (int pair = 0; pair < pairs; ++pair) {
        adjusted.add_pair(simulated_pair(0.05, random), 2);
        // A strong player against a weak one: most pairs are two double wins.
        plain.add_pair(random.chance(0.8) ? 4 : 0, 2);
      }
      covered[0] += std::abs(adjusted.mean() - 0.05) < 1.96 * adjusted.estimate().error;
      covered[1] += std::abs(plain.mean() - 1.6) < 1.96 * plain.estimate().error;
    }
    EXPECT_GE(covered[0], 940) << pairs;
    EXPECT_GE(covered[1], 930) << pairs;
  }
}

template <class NextPair>
std::pair<Verdict, std::int64_t> run_test(const eval::Sprt& sprt, NextPair next_pair) {
  eval::PerGame points;
  while (!sprt.verdict(points)) points.add_pair(next_pair(), 2);
  return {*sprt.verdict(points), points.pairs()};
}

TEST(Sprt, ErrsAboutOnceInTwenty) {
  Random random(2);
  const eval::Sprt sprt{0, 0.02};
  for (const auto& [gain, right] : {std::pair(0.0, Verdict::kH0), {0.02, Verdict::kH1}}) {
    int wrong = 0;
    for (int run = 0; run < 2000; ++run) {
      wrong += run_test(sprt, [&] { return simulated_pair(gain, random); }).first != right;
    }
    EXPECT_NEAR(wrong / 2000.0, 0.045, 0.015);
  }
}

TEST(Sprt, IsAsQuickAsWaldsAndErrsNoMoreInShortTests) {
  Random random(5);
  const eval::Sprt sprt{0, 0.04};
  // Wald's mean length at either bound is 0.9 × kBound × 2σ² / (high − low)² pairs.
  for (const double deviation : {0.1, 0.2}) {
    int wrong = 0;
    double pairs = 0;
    for (int run = 0; run < 2000; ++run) {
      const auto [verdict, length] =
          run_test(sprt, [&] { return 2 * (0.04 + deviation * normal(random)); });
      wrong += verdict != Verdict::kH1;
      pairs += length / 2000.0;
    }
    EXPECT_LT(wrong, 110);
    EXPECT_LT(pairs, 1.4 * 0.9 * eval::Sprt::kBound * 2 * std::pow(deviation / 0.04, 2));
  }
}

TEST(Sprt, EndsWhenThereIsNoSpreadAtAll) {
  EXPECT_THAT(run_test({0, 0.01}, [] { return -4; }), testing::Pair(Verdict::kH0, testing::Lt(30)));
  EXPECT_THAT(run_test({0, 0.01}, [] { return 4; }), testing::Pair(Verdict::kH1, testing::Lt(30)));
  EXPECT_EQ(run_test({0, 0.01}, [] { return 0; }).first, Verdict::kH0);
  EXPECT_EQ(run_test({-0.01, 0.01}, [] { return 0; }).first, Verdict::kUndecided);
}

TEST(Sprt, RefusesBadBounds) {
  EXPECT_EQ(eval::Sprt::parse("-0.01, +0.02"), (eval::Sprt{-0.01, 0.02}));
  for (const char* text : {"0.01", "0.02,0", "0,0", "0,nan", "0,5", "0,1,2"}) {
    EXPECT_THAT([=] { eval::Sprt::parse(text); }, refuses("LOW,HIGH")) << text;
  }
}

TEST(Ratings, AreRecoveredWithHonestErrors) {
  const std::array truth = {0.3, 0.0, -0.1, -0.2};
  Random random(3);
  int covered = 0;
  for (int run = 0; run < 1000; ++run) {
    std::vector<eval::Lead> leads;
    for (const auto& [first, second] : {std::pair(0, 1), {0, 2}, {1, 2}, {2, 3}}) {
      const double error = 0.01 * (1 + first);
      leads.push_back({first,
                       second,
                       100 + 50 * second,
                       {truth[first] - truth[second] + error * normal(random), error}});
    }
    const std::vector<eval::Estimate> ratings = eval::fit_ratings(4, leads);
    for (int i = 0; i < 4; ++i) {
      covered += std::abs(ratings[i].value - truth[i]) < 1.96 * ratings[i].error;
    }
  }
  EXPECT_NEAR(covered / 4000.0, 0.95, 0.015);
}

TEST(Ratings, InEloAreFiniteForACleanSweep) {
  EXPECT_NEAR(eval::elo_lead({0.75, 0.001}, 1'000'000).value, 190.85, 0.01);
  const eval::Estimate sweep = eval::elo_lead({1, 0}, 6);
  EXPECT_NEAR(sweep.value, 445.6, 0.1);
  EXPECT_NEAR(sweep.error, 187.1, 0.1);
}

}  // namespace
}  // namespace tavli::test
