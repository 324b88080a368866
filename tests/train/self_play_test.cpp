#include "train/play/self_play.hpp"

#include "engine/search/exact.hpp"
#include "engine/search/greedy.hpp"
#include "nn/files/model_source.hpp"
#include "nn/inference/kernels.hpp"
#include "tests/support/positions.hpp"
#include "train/play/starts.hpp"

namespace tavli::test {
namespace {

TEST(SelfPlay, WithoutLambdaAnAveragedTargetIsOnePlyOfSearchOnAverage) {
  const train::SelfPlay settings{.rules = {}, .targets = train::Targets::kAveraged, .lambda = 0};
  const SharedEvaluator model = nn::builtin_evaluator(Game::kPortes);
  std::vector<double> errors;
  for (std::uint64_t index = 0; index < 20; ++index) {
    for (const train::Sample& sample : play_game(settings, *model, index)) {
      ASSERT_EQ(sample.option, index % 2 == 1);
      Greedy greedy(Rules::of(Game::kPortes, sample.option), *model);
      errors.push_back(equity(sample.target) - equity(mean_over_rolls(greedy.best_plays(
                                                   sample.position, kPoints, kEveryPlay))));
      ASSERT_NEAR(sample.gap,
                  equity(greedy.rate(sample.rival)) - equity(greedy.rate(sample.position)), 1e-5);
    }
  }
  ASSERT_GT(errors.size(), 500);
  const Eigen::Map<Eigen::ArrayXd> error(errors.data(), std::ssize(errors));
  const double scatter = std::sqrt(error.square().mean());
  EXPECT_LT(scatter, 0.025);  // The luck of one roll is ten times this.
  EXPECT_LT(std::abs(error.mean()), 3.5 * scatter / std::sqrt(errors.size()));
}

TEST(SelfPlay, SearchedTargetsAreOnePlyOfSearchOnBothLinesOfADuel) {
  const train::SelfPlay settings{.rules = {Game::kPlakoto}, .lambda = 0};
  const SharedEvaluator model = nn::builtin_evaluator(Game::kPlakoto);
  Greedy greedy(settings.rules, *model);
  const train::Samples samples = play_game(settings, *model, 0);
  int after_the_reply = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const train::Sample& sample = samples[i];
    ASSERT_NEAR(equity(sample.target),
                equity(mean_over_rolls(
                    greedy.best_plays(sample.position, kPoints, train::kSearchedBreadth))),
                1e-4);
    ASSERT_EQ(sample.tactics, nn::find_tactics(settings.rules, sample.position));
    if (!sample.duel) continue;
    ASSERT_FALSE(samples.at(i - 1).duel);
    ASSERT_NE(sample.position, samples[i - 1].position);
    // In a duel's first turn, the side on roll has the same checkers in both lines.
    after_the_reply += sample.position.us.counts() != samples[i - 1].position.us.counts() ? 1 : 0;
  }
  EXPECT_GT(std::ranges::count_if(samples, &train::Sample::duel), 10);
  EXPECT_GT(after_the_reply, 3);
}

TEST(SelfPlay, TaughtTargetsAreTheTeachersOwnRatings) {
  const train::SelfPlay settings{.rules = {}, .targets = train::Targets::kTaught};
  const SharedEvaluator teacher = nn::builtin_evaluator(Game::kPortes);
  const train::Samples samples = play_game(settings, *teacher, 0);
  ASSERT_GT(samples.size(), 5);
  for (const train::Sample& sample : samples) {
    ASSERT_NEAR(equity(sample.target), equity(Greedy({}, *teacher).rate(sample.position)), 1e-5);
  }
}

TEST(SelfPlay, WithLambda1ASampledTargetIsTheGamesResult) {
  const train::SelfPlay settings{
      .rules = {}, .targets = train::Targets::kSampled, .lambda = 1, .explore = 0};
  const train::Samples samples = play_game(settings, *nn::builtin_evaluator(Game::kPortes), 3);
  ASSERT_GT(samples.size(), 5);
  for (std::size_t i = 1; i < samples.size(); ++i) {
    ASSERT_NEAR(equity(samples[i - 1].target), -equity(samples[i].target), 1e-4);
  }
}

TEST(SelfPlay, VariedStartsAreProperPositions) {
  Random random(2);
  for (const Rules& rules : kAllRules) {
    for (int i = 0; i < 1000; ++i) {
      const Position start = train::varied_start(rules, random);
      ASSERT_EQ(position_of(format_position(rules.game, start)), start);
    }
  }
}

TEST(SelfPlay, DrillsStartFromProperPositionsOutsideTheTables) {
  Random random(5);
  for (const Rules& rules : kAllRules) {
    for (int i = 0; i < 300; ++i) {
      const Position race = train::close_race_for_the_double(rules, random);
      const Position moved = train::with_a_few_moved(rules, race, random);
      for (const Position& start : {race, moved}) {
        ASSERT_EQ(position_of(format_position(rules.game, start)), start);
        ASSERT_FALSE(is_tabled(start));
      }
    }
  }
}

/// The positions of a game of Portes, and then those of each of its drills.
std::vector<std::vector<Position>> stretches(double drills, std::uint64_t index) {
  const train::SelfPlay settings{.rules = kBackgammon, .varied_starts = 0, .drills = drills};
  std::vector<std::vector<Position>> all;
  for (const train::Sample& sample :
       play_game(settings, *nn::builtin_evaluator(Game::kPortes), index)) {
    if (sample.duel) continue;
    const auto leads_here = [&](Dice dice) {
      const Position& last = all.back().back();
      return std::ranges::count(legal_plays(kBackgammon, last, dice), sample.position) > 0;
    };
    if (all.empty() || std::ranges::none_of(kRolls, leads_here)) all.emplace_back();
    all.back().push_back(sample.position);
  }
  return all;
}

TEST(SelfPlay, DrillsFollowAGameAsOftenAsAsked) {
  for (std::uint64_t index = 0; index < 4; ++index) {
    EXPECT_EQ(stretches(0, index).size(), 1);
    EXPECT_EQ(stretches(1, index).size(), 8);
  }
}

TEST(SelfPlay, LateDrillsStartWhereTheNetworkIsFarFromItsSearch) {
  Greedy greedy(kBackgammon, *nn::builtin_evaluator(Game::kPortes));
  const auto miss = [&](const Position& position) {
    return std::abs(equity(mean_over_rolls(greedy.best_plays(position, kPoints))) -
                    equity(greedy.rate(position)));
  };
  Random random(6);
  double drilled = 0;
  double by_chance = 0;
  for (std::uint64_t index = 0; index < 30; ++index) {
    const auto all = stretches(1, index);
    const int turns = static_cast<int>(all[0].size());
    for (const int drill : {1, 2, 3}) {
      const Position& late = all[0][turns - 1 - random.below((turns + 1) / 2)];
      drilled += miss(all.at(drill).front());
      by_chance += miss(train::with_a_few_moved(kBackgammon, late, random));
    }
  }
  EXPECT_GT(drilled, 1.7 * by_chance);
}

TEST(SelfPlay, ManyPlakotoRacesForTheDoubleHaveAFarStragglerAndADeepHome) {
  Random random(7);
  int found = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto [us, them] = train::close_race_for_the_double({Game::kPlakoto}, random);
    const Side& behind = us.off() == 0 ? us : them;
    found += behind.count_above(16) > 0 && behind.count(1) + behind.count(2) >= 5 ? 1 : 0;
  }
  EXPECT_GT(found, 60);
}

TEST(SelfPlay, SomeVariedStartsAreEndingsWithAStragglerPinnedDeep) {
  Random random(3);
  int found = 0;
  for (int i = 0; i < 3000; ++i) {
    const auto [us, them] = train::varied_start({Game::kPlakoto}, random);
    const bool late = us.count_above(kHomeEdge) <= 3 && them.count_above(kHomeEdge) <= 3;
    found += late && ((us.pinned() | them.pinned()) & PointSet::between(19, 24)).any() ? 1 : 0;
  }
  EXPECT_GT(found, 20);
}

TEST(SelfPlay, VariedStartsHaveCloseRacesForTheDoubleAndEarlyCheckersOff) {
  for (const Game game : kGames) {
    Random random(4);
    const Greedy greedy({game}, *nn::builtin_evaluator(game));
    int close = 0;
    int early = 0;
    for (int i = 0; i < 1000; ++i) {
      const Position start = train::varied_start({game}, random);
      const Chances chances = greedy.rate(start);
      const float doubles = chances[Outcome::kWin2] + chances[Outcome::kLose2];
      close += !has_contact(game, start) && doubles > 0.05F && doubles < 0.95F ? 1 : 0;
      early += start.us.off() > 0 && start.us.count_above(kHomeEdge) > 5 ? 1 : 0;
    }
    EXPECT_GT(close, 150) << name_of(game);
    EXPECT_GT(early, 20) << name_of(game);
  }
}

}  // namespace
}  // namespace tavli::test
