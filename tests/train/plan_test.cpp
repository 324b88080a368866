#include "tests/support/positions.hpp"
#include "train/plan/settings.hpp"
#include "train/run/verdict.hpp"

namespace tavli::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using train::Plan;

TEST(Plan, GoesThroughTheStagesUpToItsLast) {
  using enum train::Targets;
  const auto stages = [](const char* last) {
    const Plan plan({{{"targets", last}, {"sampled-games", "2"}, {"averaged-games", "4"}}});
    return std::array{plan.recipe_at(1).play.targets, plan.recipe_at(2).play.targets,
                      plan.recipe_at(4).play.targets};
  };
  EXPECT_THAT(stages("searched"), ElementsAre(kSampled, kAveraged, kSearched));
  EXPECT_THAT(stages("averaged"), ElementsAre(kSampled, kAveraged, kAveraged));
  EXPECT_THAT(stages("sampled"), testing::Each(kSampled));
}

TEST(Plan, FitsTheShapeToTheWorkAndGrowsIntoIt) {
  EXPECT_THAT(Plan({{{"time", "5m"}}, 1}).recipe.shape.hidden, ElementsAre(256, 128, 32));
  EXPECT_THAT(Plan({{{"time", "30m"}}, 2}).recipe.shape.hidden, ElementsAre(384, 128, 32));
  const Plan week({{{"time", "7d"}}, 64});
  EXPECT_THAT(week.recipe.shape.hidden, ElementsAre(1024, 256, 32));
  nn::Shape shape = week.recipe_at(0).shape;
  EXPECT_THAT(shape.hidden, ElementsAre(256, 128, 32));
  for (std::uint64_t games = 1; games < 1'000'000'000; games *= 2) {
    ASSERT_TRUE(nn::can_grow(shape, week.recipe_at(games).shape));
    shape = week.recipe_at(games).shape;
  }
  EXPECT_EQ(shape, week.recipe.shape);
  EXPECT_THAT(Plan({{{"time", "7d"}, {"shape", "64"}}, 64}).recipe_at(0).shape.hidden,
              ElementsAre(64));
}

TEST(Plan, OfGamesDoesNotDependOnThreads) {
  EXPECT_EQ(to_config(Plan({{{"games", "500000"}}, 1})),
            to_config(Plan({{{"games", "500000"}}, 64})));
}

TEST(Plan, GrowsAnOriginOnlyInALongRunAndShrinksItByTeaching) {
  const train::Origin origin{{{300, 200}, 64}, 3'000'000};
  EXPECT_EQ(Plan({{{"time", "5m"}}, 2, origin}).recipe.shape, origin.shape);
  EXPECT_THAT(Plan({{{"time", "8h"}}, 2, origin}).recipe.shape.hidden, ElementsAre(768, 256, 32));
  const Plan student({{{"time", "5m"}, {"shape", "64"}}, 2, origin});
  EXPECT_EQ(student.recipe_at(0).play.targets, train::Targets::kTaught);
  EXPECT_EQ(student.recipe_at(1'000'000).play.targets, train::Targets::kSearched);
}

TEST(Plan, ChoosesARateThatPrintsAsItWouldBeTyped) {
  const train::Origin origin{{{384, 128, 32}, 64}, 280'000};
  EXPECT_THAT(to_config(Plan({{{"time", "90m"}}, 1, origin})),
              HasSubstr("learning-rate = \"0.00225\""));
}

TEST(Plan, ExtendedIsThePlanOfOneLongRun) {
  const Plan trial({{{"game", "plakoto"}, {"time", "25s"}, {"explore", "0.2"}}, 1});
  const Plan night({{{"game", "plakoto"}, {"time", "8h"}, {"explore", "0.2"}}, 2});
  EXPECT_EQ(to_config(revised(trial, {{"time", "8h"}}, 2)), to_config(night));
  EXPECT_EQ(train::rate_share(0.5), train::rate_share(0));
  EXPECT_LT(train::rate_share(1), 0.05);
}

TEST(Plan, OfVersion2KeepsItsSettingsUntilItIsExtended) {
  const Plan stored(train::request_from_json_text(
      R"({"against":"builtin","checkpoint_seconds":5.0,"from":"","games":0,"seconds":25.0,
          "recipe":{"batch":2048,"reuse":3.5,"seed":7,"shape":{"hidden":[256,128],"scout":64},
          "varied_starts":0.1,
          "rules":{"bear_off_pinned":false,"game":"portes","hit_and_run":true,"opening":"shared"}}})",
      {}));
  EXPECT_EQ(to_options(stored),
            "--seed 7 --time 25s --checkpoint-every 5s --against builtin --hit-and-run --opening "
            "shared --shape 256x128 --scout 64 --varied-starts 0.1 --batch 2048 --reuse 3.5");
  const Plan again(train::request_from_json_text(to_json_text(stored.request), {}));
  EXPECT_EQ(to_options(revised(again, {{"time", "8h"}}, 2)),
            "--seed 7 --time 28800s --against builtin --hit-and-run --opening shared --scout 64 "
            "--reuse 3.5");
  EXPECT_THAT(revised(again, {{"time", "8h"}, {"shape", "256x128"}}, 2).recipe.shape.hidden,
              ElementsAre(256, 128));
}

TEST(Verdict, NamesTheNextCommand) {
  const auto verdict = [](double plain, double searched) {
    return describe_verdict(Plan({{{"time", "1h"}}, 1}), "my run",
                            {{"it", "builtin", {{plain, 0.002}, 5000}, {{searched, 0.002}, 2000}}},
                            true);
  };
  EXPECT_THAT(verdict(0.01, 0.001), HasSubstr("tavli model 'my run/model.safetensors' --use"));
  EXPECT_THAT(verdict(0.01, -0.005), HasSubstr("weaker. To train it further:\n  tavli train portes "
                                               "--out 'my run' --resume --time +1h00m"));
  EXPECT_THAT(verdict(0.001, 0), HasSubstr("builtin --sprt"));
  EXPECT_FALSE(train::is_no_worse({{0.02, 0.05}, 10}));
  EXPECT_TRUE(train::is_no_worse({{0, 0.002}, 5000}));
}

}  // namespace
}  // namespace tavli::test
