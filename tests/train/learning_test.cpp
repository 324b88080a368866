#include <hwy/targets.h>

#include "nn/files/model_source.hpp"
#include "nn/inference/kernels.hpp"
#include "tests/support/positions.hpp"
#include "train/learn/sparse_rows.hpp"
#include "train/loop/trainer.hpp"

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

train::Sample sample_of(const Position& position, float win, bool duel = false) {
  return {.position = position,
          .target = {{win, 0, 1 - win, 0, 0}},
          .duel = duel,
          .rival = position,
          .tactics = nn::find_tactics({}, position)};
}

/// Over all their samples, both positions are worth 0. In the first pair of them, which may be a
/// duel, the second is worth `gap` more than the first.
float learnt_gap(const Position& first, const Position& second, float gap, bool duel) {
  const train::Samples samples = {sample_of(first, 0.5F), sample_of(second, (1 + gap) / 2, duel),
                                  sample_of(second, 0.5F), sample_of(second, (1 - gap) / 2)};
  train::Lessons lessons;
  for (const train::Sample& sample : samples) lessons.push_back(&sample);
  train::Learner learner(nn::random_network(Game::kPortes, {{16}, 4}, Random(1)));
  ThreadPool pool(1);
  train::CostMeter meter;
  for (int step = 0; step < 400; ++step) {
    learner.learn([&](auto, auto) { return lessons; }, {1e-2 * (1 - step / 400.0)}, pool, meter);
  }
  return equity(learner.chances({}, second)) - equity(learner.chances({}, first));
}

TEST(Learner, ADuelTeachesTheGapEvenWhereTheTargetsAreOutvoted) {
  const std::vector<Position> positions = sample_positions({}, 9, 1);
  EXPECT_NEAR(learnt_gap(positions[4], positions[8], 0.04F, false), 0, 0.005);
  EXPECT_NEAR(learnt_gap(positions[4], positions[8], 0.04F, true), 0.035, 0.01);
}

TEST(Learner, ADuelCountsForMoreInARace) {
  const std::vector<Position> contact = sample_positions({}, 9, 1);
  const Position race = position_of("portes:9x5,6x5,4x5/11x5,5x5,3x5");
  EXPECT_LT(learnt_gap(contact[4], contact[8], 0.8F, true), 0.4);
  EXPECT_GT(learnt_gap(race, race.flipped(), 0.8F, true), 0.7);
}

TEST(Learner, WakesUnitsThatAreNeverOnAndKeepsItsAnswers) {
  const std::vector<Position> positions = sample_positions({}, 9, 1);
  const train::Samples samples = {sample_of(positions[2], 0.2F), sample_of(positions[4], 0.9F),
                                  sample_of(positions[8], 0.6F)};
  train::Lessons lessons;
  for (const train::Sample& sample : samples) lessons.push_back(&sample);
  nn::Network start = nn::random_network(Game::kPortes, {{16, 8}, 4}, Random(1));
  start.main[1].bias.setConstant(-50);
  start.main[2].bias[0] = 1;
  train::Learner learner(start);
  ThreadPool pool(1);
  train::CostMeter meter;
  const auto learn = [&](double rate) {
    learner.learn([&](auto, auto) { return lessons; }, {rate}, pool, meter);
  };
  learn(0);
  for (const train::Sample& sample : samples) {
    EXPECT_NEAR(equity(learner.chances({}, sample.position)),
                equity(reference_chances(start, {}, sample.position)), 1e-5);
  }
  for (int step = 0; step < 400; ++step) learn(1e-2 * (1 - step / 400.0));
  for (const train::Sample& sample : samples) {
    EXPECT_NEAR(equity(learner.chances({}, sample.position)), equity(sample.target), 0.05);
  }
}

TEST(Learner, GivesTheSameWeightsOnAnyNumberOfThreads) {
  train::Replay replay;
  for (int game = 0; game < 10; ++game) {
    replay.add(train::play_game({}, *nn::builtin_evaluator(Game::kPortes), game));
  }
  const nn::Network start = nn::random_network(Game::kPortes, {{100, 70, 16}, 8}, Random(1));
  const auto learnt = [&](int threads) {
    train::Learner learner(start);
    ThreadPool pool(threads);
    train::CostMeter meter;
    for (int step = 0; step < 22; ++step) {
      const auto draw = [&](std::size_t part, std::size_t count) {
        return replay.draw(Random(step).stream(part), replay.size(), count);
      };
      learner.learn(draw, {1e-3, 0.02, 0.15, 1500}, pool, meter);
    }
    return hash_of(learner.network());
  };
  const std::string alone = learnt(1);
  EXPECT_NE(alone, hash_of(start));
  EXPECT_EQ(learnt(2), alone);
  EXPECT_EQ(learnt(7), alone);
}

TEST(CostMeter, TakesTheLongestTaskOfALoopForItsSpan) {
  const auto burn = [](double seconds) {
    const train::CpuStopwatch stopwatch;
    while (stopwatch.elapsed().count() < seconds) {
    }
  };
  ThreadPool pool(1);
  train::CostMeter meter;
  burn(0.05);
  meter.for_each(pool, 3, [&](std::size_t i) { burn(0.05 * (i + 1)); });
  EXPECT_NEAR(meter.total().work.count(), 0.35, 0.04);
  EXPECT_NEAR(meter.total().span.count(), 0.2, 0.04);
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
      Matrix units = Matrix::Ones(rows, inputs + 1);
      units.leftCols(inputs) = sums.cwiseMax(0.0F);
      const Matrix weights = noise(inputs + 1, outputs);
      const Matrix gradient = noise(rows, outputs);
      const auto sparse = train::SparseRows::of_units(in(sums));

      Matrix product = gradient;
      sparse.multiply(in(weights), out(product));
      EXPECT_LT((product - units * weights).cwiseAbs().maxCoeff(), 1e-4);
      product = weights;
      sparse.transposed().multiply(in(gradient), out(product));
      EXPECT_LT((product - units.transpose() * gradient).cwiseAbs().maxCoeff(), 3e-4);
      product = sums;
      sparse.mask_product(in(gradient), in(weights), out(product));
      const Matrix masked = (units.array() > 0).select(gradient * weights.transpose(), 0);
      EXPECT_LT((product - masked.leftCols(inputs)).cwiseAbs().maxCoeff(), 1e-4);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Replay, KeepsTheNewestAndItsDuelsTogetherThroughAFile) {
  train::Samples samples;
  for (const Position& position : sample_positions({Game::kPlakoto}, 300, 3)) {
    const std::size_t i = samples.size();
    const Rules rules = Rules::of(Game::kPlakoto, i % 2 == 0);
    samples.push_back({position,
                       {},
                       rules.option_is_on(),
                       i % 3 == 2,
                       position.flipped(),
                       static_cast<float>(i),
                       nn::find_tactics(rules, position)});
  }
  train::Replay replay;
  replay.add({samples.begin(), samples.begin() + 6});
  replay.add({samples.begin() + 6, samples.end()});
  replay.keep(samples.size() - 10);
  nn::TensorFile file({"test", 1});
  replay.store(file);
  train::Replay restored;
  restored.restore(Game::kPlakoto, file);

  const train::Lessons before = replay.draw(Random(4), 1000, 3000);
  const train::Lessons lessons = restored.draw(Random(4), 1000, 3000);
  ASSERT_EQ(lessons.size(), before.size());
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const train::Sample& sample = *lessons[i];
    ASSERT_GE(sample.gap, 10);
    ASSERT_EQ(sample.gap, before[i]->gap);
    ASSERT_TRUE(!sample.duel || lessons.at(i - 1)->gap == sample.gap - 1);
    const train::Sample& stored = samples[static_cast<int>(sample.gap)];
    ASSERT_EQ(std::tie(sample.position, sample.option, sample.duel, sample.rival, sample.tactics),
              std::tie(stored.position, stored.option, stored.duel, stored.rival, stored.tactics));
  }
  EXPECT_NEAR(std::ranges::count_if(lessons, &train::Sample::duel), 1000, 60);
}

class Trainer : public testing::Test {
 protected:
  /// Plays every round, and returns the steps of each.
  std::vector<std::uint64_t> run(train::Trainer& trainer, const train::Plan& plan) {
    std::vector<std::uint64_t> steps;
    while (trainer.games() < plan.games) {
      steps.push_back(trainer.run_round(workers, plan.progress(trainer.games(), 0)).steps);
    }
    steps.push_back(trainer.finish(workers.pool()).steps);
    return steps;
  }

  double against_heuristic(const train::Trainer& trainer) {
    const train::MatchTerms terms{.rules = {}, .time = std::chrono::hours(1), .most_games = 600};
    return workers.measure(trainer.network(), {"heuristic", Rules()}, terms).points.value;
  }

  train::Cluster cluster;
  train::Workers workers{cluster, 2};
  const nn::Model builtin = nn::builtin_model(Game::kPortes);
  const train::Origin origin{builtin.network.shape(), builtin.provenance.games};
};

TEST_F(Trainer, LearnsToBeatTheHeuristicFromRandomWeights) {
  const train::Plan plan({{{"shape", "48"}, {"scout", "8"}, {"batch", "512"}, {"games", "6400"}}});
  train::Trainer trainer(plan, std::nullopt);
  EXPECT_LT(against_heuristic(trainer), -0.5);
  run(trainer, plan);
  EXPECT_GT(against_heuristic(trainer), 0.1);
}

TEST_F(Trainer, ASmallStudentLearnsFromItsTeacherInFewGames) {
  const train::Plan plan(
      {{{"shape", "48"}, {"batch", "256"}, {"games", "1500"}, {"reuse", "10"}}, 1, origin});
  train::Trainer trainer(plan, builtin);
  run(trainer, plan);
  EXPECT_THAT(trainer.network().shape().hidden, testing::ElementsAre(48));
  EXPECT_GT(against_heuristic(trainer), 0.1);
}

TEST_F(Trainer, FillsItsReplayBeforeItLearnsAndLearnsFromItsLastRound) {
  const auto steps = [&](const char* games) {
    const train::Plan plan(
        {{{"games", games}, {"round-games", "4"}, {"batch", "512"}, {"reuse", "6"}}, 1, origin});
    train::Trainer trainer(plan, builtin);
    return run(trainer, plan);
  };
  const std::vector<std::uint64_t> many = steps("120");
  EXPECT_THAT(std::span(many).first(6), testing::Each(0));
  EXPECT_THAT(std::span(many).subspan(7), testing::Each(testing::Gt(0)));
  EXPECT_THAT(steps("4"), testing::ElementsAre(0, testing::Gt(0)));
}

}  // namespace
}  // namespace tavli::test
