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

TEST(SelfPlay, DrillsFollowAGameAsOftenAsStartsAreVaried) {
  const SharedEvaluator model = nn::builtin_evaluator(Game::kPortes);
  const auto stretches = [&](double varied_starts, std::uint64_t index) {
    const train::SelfPlay settings{.rules = {}, .varied_starts = varied_starts};
    int count = 0;
    std::optional<Position> last;
    for (const train::Sample& sample : play_game(settings, *model, index)) {
      if (sample.duel) continue;
      const Rules rules = Rules::of(Game::kPortes, sample.option);
      const auto leads_here = [&](Dice dice) {
        return std::ranges::count(legal_plays(rules, *last, dice), sample.position) > 0;
      };
      count += last && std::ranges::any_of(kRolls, leads_here) ? 0 : 1;
      last = sample.position;
    }
    return count;
  };
  for (std::uint64_t index = 0; index < 4; ++index) {
    EXPECT_EQ(stretches(0, index), 1);
    EXPECT_EQ(stretches(1, index), 4);
  }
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
