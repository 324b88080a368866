#include <hwy/targets.h>

#include "engine/search/exact.hpp"
#include "engine/search/greedy.hpp"
#include "engine/search/search.hpp"
#include "eval/contest/contest.hpp"
#include "nn/files/model_source.hpp"
#include "nn/inference/kernels.hpp"
#include "tests/support/positions.hpp"
#include "train/learn/sparse_rows.hpp"
#include "train/play/self_play.hpp"
#include "train/play/starts.hpp"
#include "train/trainer.hpp"

namespace tavli::test {
namespace {

TEST(Learner, ForwardPassAgreesWithEigen) {
  for (const Rules& rules : kAllRules) {
    const nn::Network network = nn::builtin_model(rules.game).network;
    const train::Learner learner(network);
    EXPECT_EQ(hash_of(learner.network()), hash_of(network));
    for (const Position& position : sample_positions(rules, 50, 1)) {
      ASSERT_THAT(learner.chances(rules, position).values,
                  testing::Pointwise(testing::FloatNear(1e-4F),
                                     reference_chances(network, rules, position).values));
    }
  }
}

TEST(Learner, ADuelTeachesTheGapToARivalThatHasNoTarget) {
  const Rules rules{Game::kPortes};
  const std::vector<Position> positions = sample_positions(rules, 9, 1);
  for (const float gap : {-0.04F, 0.04F}) {
    train::Learner learner(nn::random_network(rules.game, {{16}, 4}, Random(1)));
    const train::Sample sample{.position = positions[4],
                               .target = {{0.4F, 0.1F, 0.4F, 0.1F, 0}},
                               .rival = positions[8],
                               .gap = gap,
                               .duel = true};
    for (int step = 0; step < 300; ++step) learner.learn({&sample, 1}, {3e-3 * (1 - step / 300.0)});
    EXPECT_NEAR(equity(learner.chances(rules, sample.position)), 0, 0.01);
    EXPECT_NEAR(equity(learner.chances(rules, sample.rival)), gap, 0.01);
  }
}

TEST(SparseRows, ProductsAgreeWithEigenOnEveryTarget) {
  using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  Random random(6);
  const auto noise = [&](int rows, int width) -> Matrix {
    return Matrix::NullaryExpr(rows, width, [&] { return random.uniform() - 0.7; });
  };
  const auto in = [](const Matrix& m) {
    return train::DenseRows<const float>{m.data(), std::size_t(m.rows()), std::size_t(m.cols())};
  };
  const auto out = [](Matrix& m) {
    return train::DenseRows<float>{m.data(), std::size_t(m.rows()), std::size_t(m.cols())};
  };
  for (const std::int64_t target : nn::runnable_targets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [rows, inputs, outputs] :
         {std::array{1, 1, 1}, {600, 77, 150}, {9, 128, 64}}) {
      const Matrix sums = noise(rows, inputs);
      const Matrix units = sums.cwiseMax(0.0F);
      const Matrix weights = noise(inputs, outputs);
      const Matrix gradient = noise(rows, outputs);
      train::SparseRows sparse(inputs);
      for (int row = 0; row < rows; ++row) sparse.add_row(sums.row(row).data());

      Matrix product = gradient;
      sparse.add_product(in(weights), out(product));
      EXPECT_LT((product - gradient - units * weights).cwiseAbs().maxCoeff(), 1e-4);
      product = weights;
      sparse.add_transposed_product(in(gradient), out(product));
      EXPECT_LT((product - weights - units.transpose() * gradient).cwiseAbs().maxCoeff(), 1e-4);
      product = sums;
      sparse.mask_product(in(gradient), in(weights), out(product));
      const Matrix masked = (units.array() > 0).select(gradient * weights.transpose(), 0);
      EXPECT_LT((product - masked).cwiseAbs().maxCoeff(), 1e-4);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SelfPlay, WithoutLambdaAnAveragedTargetIsOnePlyOfSearchOnAverage) {
  train::Recipe recipe;
  recipe.sampled_games = 0;
  recipe.lambda = 0;
  const SharedEvaluator model = nn::builtin_evaluator(Game::kPortes);
  std::vector<double> errors;
  for (std::uint64_t index = 0; index < 20; ++index) {
    for (const train::Sample& sample : play_game(recipe, *model, index)) {
      ASSERT_EQ(sample.option, index % 2 == 1);
      Greedy greedy(train::rules_with_option(Game::kPortes, sample.option), *model);
      errors.push_back(equity(sample.target) -
                       equity(mean_over_rolls(greedy.best_plays(sample.position, kEveryPlay))));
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

TEST(SelfPlay, SearchedTargetsAndDuelsAreWhatOnePlyOfSearchSays) {
  train::Recipe recipe;
  recipe.rules.game = Game::kPlakoto;
  recipe.sampled_games = recipe.averaged_games = 0;
  recipe.lambda = 0;
  const SharedEvaluator model = nn::builtin_evaluator(Game::kPlakoto);
  Search search(recipe.rules, *model, {.ply = 1});
  const auto searched = [&](const Position& p) { return equity(search.rate(p).chances); };
  const train::Samples samples = play_game(recipe, *model, 0);
  for (const train::Sample& sample : samples) {
    ASSERT_NEAR(equity(sample.target), searched(sample.position), 1e-4);
    if (!sample.duel) continue;
    ASSERT_NE(sample.rival, sample.position);
    ASSERT_NEAR(sample.gap, searched(sample.rival) - searched(sample.position), 1e-4);
  }
  EXPECT_GT(std::ranges::count_if(samples, &train::Sample::duel), 10);
}

TEST(Recipe, GoesThroughTheStagesUpToItsLast) {
  using enum train::Targets;
  const auto stages = [](train::Targets last) {
    const train::Recipe recipe{
        .rules = {}, .targets = last, .sampled_games = 2, .averaged_games = 4};
    return std::array{recipe.targets_of(1), recipe.targets_of(2), recipe.targets_of(4)};
  };
  EXPECT_THAT(stages(kSearched), testing::ElementsAre(kSampled, kAveraged, kSearched));
  EXPECT_THAT(stages(kAveraged), testing::ElementsAre(kSampled, kAveraged, kAveraged));
  EXPECT_THAT(stages(kSampled), testing::Each(kSampled));
}

TEST(SelfPlay, WithLambda1ASampledTargetIsTheGamesResult) {
  train::Recipe recipe;
  recipe.lambda = 1;
  recipe.explore = 0;
  const train::Samples samples = play_game(recipe, *nn::builtin_evaluator(Game::kPortes), 3);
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

TEST(Replay, KeepsTheNewestAndSurvivesAFile) {
  train::Samples samples;
  for (const Position& position : sample_positions({Game::kPlakoto}, 10, 3)) {
    const std::size_t i = samples.size();
    samples.push_back({position, {}, i % 2 == 0, position.flipped(), static_cast<float>(i), i > 7});
  }
  train::Replay replay(4);
  replay.add(samples);
  nn::TensorFile file({"test", 1});
  replay.store(file);
  train::Replay restored(100);
  restored.restore(file);
  train::Samples batch(50);
  restored.draw(Random(4), 100, batch);
  for (const train::Sample& sample : batch) {
    ASSERT_GE(sample.gap, 6);
    const train::Sample& stored = samples[static_cast<int>(sample.gap)];
    EXPECT_EQ(sample.position, stored.position);
    EXPECT_EQ(sample.option, stored.option);
    EXPECT_EQ(sample.duel, stored.duel);
    EXPECT_EQ(sample.rival, sample.position.flipped());
  }
}

TEST(Trainer, LearnsToBeatTheHeuristicFromRandomWeights) {
  train::Recipe recipe;
  recipe.shape = {{48}, 8};
  recipe.batch = 512;
  train::Cluster cluster;
  train::Crew crew(cluster, 2);
  train::Trainer trainer(recipe, {nn::random_network(Game::kPortes, recipe.shape, Random(5)), {}});
  const auto strength = [&] {
    eval::Terms terms;
    terms.games = {Game::kPortes};
    terms.count = 600;
    eval::Contest contest(terms,
                          {eval::search_entrant("new", {nn::make_evaluator(trainer.network())}, {}),
                           eval::parse_entrant("heuristic", {})},
                          {});
    contest.run(crew.pool(), [](eval::PairId, const eval::PlayedPair&) { return true; });
    return contest.scores().front().points.mean();
  };
  EXPECT_LT(strength(), -0.5);
  for (int round = 0; round < 100; ++round) trainer.run_round(crew, 64, round / 100.0);
  EXPECT_GT(strength(), 0.1);
}

}  // namespace
}  // namespace tavli::test
