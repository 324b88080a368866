#include "engine/search/search.hpp"

#include <cmath>

#include "engine/search/exact.hpp"
#include "engine/search/luck.hpp"
#include "engine/search/rollout.hpp"
#include "engine/support/statistics.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

/// The race, plus noise that is fixed for each position, so that depth changes the ranking.
class FakeEvaluator : public Evaluator {
 public:
  Game game() const override { return Game::kPortes; }
  std::string id() const override { return "fake"; }

  void evaluate(const Rules& /*rules*/, std::span<const Position> positions,
                std::span<Chances> chances) const override {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Position& p = positions[i];
      const double lead =
          (p.them.pips() - p.us.pips() + 4) / 8.0 + Random(p.hash()).uniform() - 0.5;
      const auto win = static_cast<float>(1 / (1 + std::exp(-lead)));
      chances[i] = {{win, 0, 1 - win, 0, 0}};
    }
  }
};

/// Expectiminimax written out plainly, over the 36 ways.
double plain_equity(const Rules& rules, const Position& position, int ply) {
  const FakeEvaluator fake;
  if (ply == 0 || is_exact(position)) return equity(Greedy(rules, fake).rate(position));
  double sum = 0;
  for (int way = 0; way < 36; ++way) {
    const Position reply =
        std::ranges::min(legal_plays(rules, position, Dice::of_way(way)), {},
                         [&](const Position& p) { return plain_equity(rules, p, 0); });
    sum -= plain_equity(rules, reply, ply - 1);
  }
  return sum / 36;
}

TEST(Search, UnprunedIsPlainExpectiminimax) {
  const FakeEvaluator fake;
  const Position position = position_of("portes:13,9,offx13/20,8,offx13");
  for (int ply = 0; ply <= 2; ++ply) {
    Search search({}, fake, {ply}, nullptr, Pruning::none());
    EXPECT_NEAR(equity(search.rate(position, kPoints).chances), plain_equity({}, position, ply),
                1e-5);
    for (const RatedPlay& play : search.rank(position, {4, 1}, kPoints)) {
      EXPECT_EQ(play.ply, ply);
      EXPECT_NEAR(equity(play.chances), -plain_equity({}, play.after, ply), 1e-5);
    }
  }
}

TEST(Search, EachPlayShowsItsRealDepthAndTheBestHasTheFullOne) {
  const FakeEvaluator fake;
  int dropped = 0;
  for (const Position& position : sample_positions({}, 20, 1)) {
    const std::vector<RatedPlay> plays = Search({}, fake, {1}).rank(position, {3, 2}, kPoints);
    EXPECT_EQ(plays.size(), legal_plays({}, position, {3, 2}).size());
    EXPECT_EQ(plays.front().ply, 1);
    for (const RatedPlay& play : plays) {
      EXPECT_LE(ranking_value(play.chances, kPoints),
                ranking_value(plays.front().chances, kPoints));
      EXPECT_EQ(play.chances,
                Search({}, fake, {play.ply}).rate(play.after, kPoints).chances.flipped());
      dropped += play.ply == 0;
    }
  }
  EXPECT_GT(dropped, 0);
}

TEST(CachedEvaluator, RatesEachPositionOnceEvenWithinOneCall) {
  struct Counter final : FakeEvaluator {
    mutable std::size_t rated = 0;
    void evaluate(const Rules& rules, std::span<const Position> positions,
                  std::span<Chances> chances) const override {
      rated += positions.size();
      FakeEvaluator::evaluate(rules, positions, chances);
    }
  } counter;
  const Plays plays = legal_plays({}, starting_position(Game::kPortes), {6, 2});
  Plays twice = plays;
  twice.insert(twice.end(), plays.rbegin(), plays.rend());
  std::vector<Chances> expected(twice.size());
  FakeEvaluator().evaluate({}, twice, expected);

  const CachedEvaluator cached(counter);
  for (int call = 0; call < 2; ++call) {
    std::vector<Chances> chances(twice.size());
    cached.evaluate({}, twice, chances);
    EXPECT_EQ(chances, expected);
    EXPECT_EQ(counter.rated, plays.size());
  }
}

TEST(Search, ThreadsChangeNothing) {
  const FakeEvaluator fake;
  ThreadPool pool(3);
  const Position position = position_of("portes:13,9,8,offx12/20,8,offx13");
  const std::vector<RatedPlay> alone = Search({}, fake, {3}).rank(position, {2, 1}, kPoints, 2);
  const std::vector<RatedPlay> shared =
      Search({}, fake, {3}, &pool).rank(position, {2, 1}, kPoints, 2);
  ASSERT_EQ(alone.size(), shared.size());
  for (std::size_t i = 0; i < alone.size(); ++i) {
    EXPECT_EQ(alone[i].after, shared[i].after);
    EXPECT_EQ(alone[i].chances, shared[i].chances);
  }
}

TEST(Search, CutShortOnThreadsItAnswersFromTheLastWholePly) {
  const FakeEvaluator fake;
  ThreadPool pool(2);
  const Position position = starting_position(Game::kPortes);
  const std::stop_source stop;
  const auto stop_halfway = [&](const Progress& now) {
    if (now.ply == 2 && now.share >= 0.5) stop.request_stop();
  };
  const Limits limits{.ply = 4, .watch = {stop.get_token(), stop_halfway}};
  const Rating rating = Search({}, fake, limits, &pool).rate(position, kPoints);
  EXPECT_EQ(rating.ply, 1);
  EXPECT_EQ(rating.chances, Search({}, fake, {1}).rate(position, kPoints).chances);
  EXPECT_EQ(Search({}, fake, {.ply = 4, .time = Seconds(0)}).rank(position, {3, 1}, kPoints)[0].ply,
            0);
}

TEST(Search, AReviewComparesTwoPlaysAtOneDepth) {
  const FakeEvaluator fake;
  const Position position = starting_position(Game::kPortes);
  Search search({}, fake, {1});
  for (const Position& played : legal_plays({}, position, {6, 2})) {
    const Review review = search.review(position, {6, 2}, kPoints, played);
    EXPECT_EQ(review.played.after, played);
    EXPECT_EQ(review.played.ply, 1);
    EXPECT_EQ(review.loss > 0, review.plays.front().after != played);
  }
}

TEST(Luck, AveragesZeroOverTheRollsThatCanCome) {
  const FakeEvaluator fake;
  Greedy judge({}, fake);
  const Position position = starting_position(Game::kPortes);
  for (const bool doubles : {true, false}) {
    double sum = 0;
    for (const Dice dice : kRolls) {
      if (doubles || !dice.is_double()) {
        sum += dice.ways() * equity(luck_of(judge, position, dice, kPoints, doubles));
      }
    }
    EXPECT_NEAR(sum, 0, 1e-4);
  }
  EXPECT_GT(equity(luck_of(judge, position, {6, 6}, kPoints)), 0.3);
}

TEST(Bearoff, HasTheKnownMeans) {
  EXPECT_NEAR(bearoff::mean_rolls(position_of("portes:6/6").us), 1.250, 5e-4);
  EXPECT_NEAR(bearoff::mean_rolls(position_of("portes:6x15/6").us), 12.266, 5e-4);
  EXPECT_NEAR(bearoff::mean_rolls(position_of("portes:1x2/6").us), 1, 1e-9);
}

TEST(Bearoff, HasChancesThatCanBeCountedByHand) {
  // 27 rolls bear a checker off the 6-point, and only a double bears off three checkers.
  EXPECT_NEAR(bearoff::chances(position_of("portes:6/1"))[Outcome::kWin1], 27 / 36.0, 1e-4);
  const Chances chances = bearoff::chances(position_of("plakoto:1x3/1x15"));
  EXPECT_NEAR(chances[Outcome::kWin2], 1 / 6.0, 1e-4);
  EXPECT_NEAR(chances[Outcome::kWin1], 5 / 6.0, 1e-4);
  EXPECT_EQ(bearoff::chances(position_of("portes:1x3/6x14"))[Outcome::kWin2], 0);
}

TEST(Bearoff, AgreesWithItsOwnLookAhead) {
  const FakeEvaluator fake;
  Random random(2);
  for (int i = 0; i < 300; ++i) {
    // The two-sided table is exact. The one-sided one does not play to the opponent's position.
    const int most = i % 2 == 0 ? 6 : kCheckers;
    Position position;
    for (Side* side : {&position.us, &position.them}) {
      const int checkers = 1 + random.below(most);
      for (int n = 0; n < kCheckers; ++n) side->add(n < checkers ? 1 + random.below(6) : kOff);
    }
    ASSERT_NEAR(equity(bearoff::chances(position)),
                equity(mean_over_rolls(Greedy({}, fake).best_plays(position, kPoints))),
                most == 6 ? 1e-4 : 0.02)
        << testing::PrintToString(position);
  }
}

TEST(Bearoff, TheOneSidedTableEndsNeitherASearchNorARollout) {
  const FakeEvaluator fake;
  const std::vector close = {position_of("portes:6x2,5x2,4,3,1,offx8/6,5x2,4x2,2x2,offx8")};
  ThreadPool pool(1);
  EXPECT_NE(Search({}, fake, {2}).rate(close[0], kPoints).chances, bearoff::chances(close[0]));
  const RolloutResult result = roll_out({}, fake, close, {.trials = 72}, pool)[0];
  EXPECT_GT(result.error, 0);
  EXPECT_NEAR(equity(result.chances), equity(Search({}, fake, {3}).rate(close[0], kPoints).chances),
              3 * result.error + 1e-4);
  EXPECT_EQ(
      roll_out({}, fake, std::vector{position_of("portes:6x6/5x6")}, {.trials = 9}, pool)[0].error,
      0);
}

TEST(Rollout, DoesNotDependOnThreads) {
  const FakeEvaluator fake;
  const std::vector positions = {position_of("portes:13,9,offx13/20,8,offx13")};
  ThreadPool one(1);
  ThreadPool three(3);
  EXPECT_EQ(roll_out({}, fake, positions, {.trials = 100}, one)[0].chances,
            roll_out({}, fake, positions, {.trials = 100}, three)[0].chances);
}

TEST(Rollout, IsUnbiasedAndScattersAsItsErrorSays) {
  // With one checker a side there is no choice, and four plies reach the tables.
  const FakeEvaluator fake;
  const std::vector positions = {position_of("portes:12,offx14/11,offx14")};
  ThreadPool pool(1);
  RunningMean values;
  RunningMean errors;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const RolloutResult result =
        roll_out({}, fake, positions, {.trials = 50, .seed = seed}, pool)[0];
    values.add(equity(result.chances));
    errors.add(result.error);
  }
  const double exact = equity(Search({}, fake, {4}).rate(positions[0], kPoints).chances);
  EXPECT_NEAR(values.mean(), exact, 3 * values.standard_error());
  // Stratifying takes out spread that the error still counts, so the error errs on the safe side.
  EXPECT_THAT(std::sqrt(values.variance()) / errors.mean(),
              testing::AllOf(testing::Gt(0.3), testing::Lt(1.2)));
}

TEST(Rollout, CutOffAfterOneTurnIsOnePlyOfSearch) {
  const FakeEvaluator fake;
  const std::vector positions = {position_of("portes:12,offx14/11,offx14")};
  ThreadPool pool(1);
  EXPECT_NEAR(equity(roll_out({}, fake, positions, {.trials = 5, .turns = 1}, pool)[0].chances),
              equity(Search({}, fake, {1}).rate(positions[0], kPoints).chances), 1e-5);
}

TEST(Rollout, StopsAtTheErrorAskedFor) {
  const FakeEvaluator fake;
  const std::vector positions = {position_of("portes:13,9,offx13/20,8,offx13")};
  ThreadPool pool(1);
  const RolloutResult result =
      roll_out({}, fake, positions, {.trials = 100'000, .until_error = 0.03}, pool)[0];
  EXPECT_LE(result.error, 0.03);
  EXPECT_LT(result.trials, 10'000);
}

}  // namespace
}  // namespace tavli::test
