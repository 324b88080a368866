#include <numeric>

#include <hwy/targets.h>

#include "engine/search/greedy.hpp"
#include "nn/files/model_source.hpp"
#include "nn/inference/kernels.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

/// Runs once for each instruction set that the machine has.
class OnEveryTarget : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(Kernels, OnEveryTarget, testing::ValuesIn(nn::runnable_targets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

void expect_like_eigen(const nn::Network& network, const Rules& rules, int count, float tolerance) {
  const nn::QuantisedNetwork quantised = nn::quantise(network);
  const std::vector<Position> positions = sample_positions(rules, count, 1);
  std::vector<Chances> chances(positions.size());
  std::vector<float> scores(positions.size());
  nn::run_main(quantised, rules, positions, chances);
  nn::run_scout(quantised, positions, scores);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    SCOPED_TRACE(format_position(rules.game, positions[i]));
    ASSERT_THAT(chances[i].values,
                testing::Pointwise(testing::FloatNear(tolerance),
                                   nn::reference_chances(network, rules, positions[i]).values));
    Eigen::VectorXf board(nn::board_inputs(rules.game));
    nn::encode_board(positions[i], {board.data(), static_cast<std::size_t>(board.size())});
    ASSERT_NEAR(scores[i], nn::forward(network.scout, board)[0], tolerance);
  }
}

TEST_P(OnEveryTarget, IsTheOneInUse) {
  EXPECT_EQ(nn::vector_target(), hwy::TargetName(GetParam()));
}

TEST_P(OnEveryTarget, TheShippedModelsAgreeWithEigen) {
  for (const Rules& rules : kAllRules) {
    expect_like_eigen(nn::builtin_model(rules.game).network, rules, 150, 0.01F);
  }
}

TEST_P(OnEveryTarget, AModelWithTheFirstFeaturesAgreesWithEigen) {
  const nn::Network network = nn::load_model(data_file("v1/plakoto.safetensors")).network;
  ASSERT_EQ(network.features, nn::FeatureVersion::kTactics);
  expect_like_eigen(network, {Game::kPlakoto}, 100, 0.005F);
}

TEST_P(OnEveryTarget, AnyShapeAgreesWithEigen) {
  for (const nn::Shape& shape : {nn::Shape{{5}, 1},
                                 {{100, 33}, 40},
                                 {{32, 200, 16, 8}, 8},
                                 {{256, 192}, 320},
                                 {{2048, 40}, 8}}) {
    nn::Network network = nn::random_network(Game::kPlakoto, shape, Random(2));
    network.main.back().weights *= 50;
    for (nn::Layer& layer : network.main) layer.bias.setConstant(0.05F);
    // Each product is rounded, so a thousand units that are on, as here, add up to more error.
    expect_like_eigen(network, {Game::kPlakoto}, 30, shape.hidden[0] > 1000 ? 0.02F : 0.002F);
  }
}

TEST_P(OnEveryTarget, NoSumOverflowsWhenEveryWeightPullsOneWay) {
  nn::Network network = nn::random_network(Game::kPortes, {{32, 64}, 8}, Random(3));
  network.main[0].weights = network.main[0].weights.cwiseAbs();
  for (nn::Layer& layer : network.scout) layer.weights = layer.weights.cwiseAbs();
  network.main[1].weights.setConstant(0.03F);
  network.main[2].weights *= 10;
  expect_like_eigen(network, {Game::kPortes}, 100, 0.002F);
}

TEST_P(OnEveryTarget, ANarrowLastLayerKeepsSmallDifferencesOfLargeUnits) {
  nn::Network network = nn::random_network(Game::kPortes, {{32, 32}, 8}, Random(3));
  network.main[1].weights.array() += 200;
  Eigen::MatrixXf& last = network.main[2].weights;
  last = (10 * (last.colwise() - last.rowwise().mean())).eval();
  expect_like_eigen(network, {Game::kPortes}, 100, 0.002F);
}

TEST_P(OnEveryTarget, AnAnswerDoesNotDependOnItsNeighbours) {
  const Rules rules{Game::kPlakoto};
  const SharedEvaluator model = nn::builtin_evaluator(rules.game);
  const std::vector<Position> positions = sample_positions(rules, 60, 4);
  std::vector<Chances> together(positions.size());
  model->evaluate(rules, positions, together);
  for (std::size_t i = positions.size(); i-- > 0;) {
    Chances alone;
    model->evaluate(rules, {&positions[i], 1}, {&alone, 1});
    ASSERT_EQ(alone, together[i]);
  }
}

TEST_P(OnEveryTarget, ShotsAreThoseOfTheTextbooks) {
  const auto shots = [](std::string_view text, Point blot) {
    return std::lround(nn::find_tactics({}, position_of(text))[blot - 1] * nn::kTacticUnit * 36);
  };
  const std::array by_distance = {11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3};
  for (int distance = 1; distance <= 12; ++distance) {
    EXPECT_EQ(shots(fmt::format("portes:20,offx14/{},offx14", 5 + distance), 20 - distance),
              by_distance[distance - 1]);
  }
  EXPECT_EQ(shots("portes:20,offx14/11,8x2,offx12", 14), 16);  // 33 is blocked.
  EXPECT_EQ(shots("portes:barx2,offx13/4,offx14", 21), 12);    // Any 4, or 22.
}

TEST_P(OnEveryTarget, ShotsAgreeWithTheMoveGenerator) {
  // The inputs leave out the duty to play both dice, which in set-up positions now and then forbids
  // a hit.
  int blots = 0;
  int too_high = 0;
  for (const Position& position : sample_positions({Game::kPortes}, 200, 5)) {
    if (position.us.all_home()) continue;
    const nn::Tactics tactics = nn::find_tactics({}, position);
    std::array<int, kBar> shots{};
    for (const Dice dice : kRolls) {
      PointSet hit;
      for (const Position& after : legal_plays(kBackgammon, position, dice)) {
        hit |= HeadOn::targets(position) - after.us.occupied().reversed();
      }
      for (const Point point : hit) shots[point] += dice.ways();
    }
    for (const Point point : HeadOn::targets(position)) {
      ++blots;
      const long input = std::lround(tactics[point - 1] * nn::kTacticUnit * 36);
      ASSERT_GE(input, shots[point]) << testing::PrintToString(position);
      too_high += input > shots[point];
    }
  }
  EXPECT_GT(blots, 300);
  EXPECT_LE(too_high, blots / 50);
}

/// The mobility inputs of the side on roll, from 0 to 1.
std::vector<float> mobility_of(const Rules& rules, const Position& position) {
  const nn::Tactics tactics = nn::find_tactics(rules, position);
  std::vector<float> inputs(nn::kMobilityPerSide);
  for (int i = 0; i < nn::kMobilityPerSide; ++i) {
    inputs[i] = tactics[nn::kFirstMobility + i] * nn::kTacticUnit;
  }
  return inputs;
}

TEST_P(OnEveryTarget, MobilityShowsWhatEachDieCosts) {
  // Only the pinner on 20 can move. Their points 10 and 7 are our 15 and 18.
  const std::vector<float> inputs =
      mobility_of({Game::kPlakoto}, position_of("plakoto:20,1x14/10x7,7x7,5p"));
  const auto of_die = [&](int die, nn::DieInput input) {
    return std::lround(8 * inputs[(die - 1) * nn::kDieInputCount + input]);
  };
  EXPECT_EQ(of_die(5, nn::kBlocked), 8);
  EXPECT_EQ(of_die(5, nn::kCostsHold), 0);
  EXPECT_EQ(of_die(1, nn::kBlocked), 4);
  EXPECT_EQ(of_die(1, nn::kCostsHold), 4);
  EXPECT_EQ(of_die(4, nn::kBlocked), 0);
  EXPECT_EQ(of_die(4, nn::kCostsHold), 8);
  EXPECT_EQ(std::lround(36 * inputs[nn::kFirstRollInput + nn::kLosingHold]), 32);
  for (int ahead = 1; ahead <= nn::kPointsAhead; ++ahead) {
    EXPECT_EQ(inputs[nn::kFirstPointAhead + ahead - 1] > 0, ahead == 2 || ahead == 5);
  }
}

TEST_P(OnEveryTarget, MobilityAgreesWithTheMoveGenerator) {
  const Rules rules{Game::kPlakoto};
  int restricted = 0;
  for (const Position& position : sample_positions(rules, 4000, 10)) {
    // A roll must not be able to bear off or end the game, which the inputs leave out.
    if (!Plakoto::has_contact(position) || position.us.count_above(kHomeEdge) < 5 ||
        HeadOn::targets(position).contains(1) || position.them.pinned().contains(kMotherPoint)) {
      continue;
    }
    int cut_short = 0;
    for (const Dice dice : kRolls) {
      const Position after = legal_plays(rules, position, dice).front();
      const int pips = (dice.high() + dice.low()) * (dice.is_double() ? 2 : 1);
      cut_short += dice.ways() * (position.us.pips() - after.them.pips() < pips);
    }
    restricted += cut_short > 0;
    ASSERT_EQ(std::lround(36 * mobility_of(rules, position)[nn::kFirstRollInput + nn::kCutShort]),
              cut_short)
        << format_position(rules.game, position);
  }
  EXPECT_GT(restricted, 20);
}

TEST(Network, GivesImpossibleOutcomesExactlyZero) {
  for (const Rules& rules : kAllRules) {
    const SharedEvaluator model =
        nn::make_evaluator(nn::random_network(rules.game, {{8}, 4}, Random(6)));
    for (const Position& position : sample_positions(rules, 300, 7)) {
      const Chances chances = Greedy(rules, *model).rate(position);
      ASSERT_NEAR(std::reduce(chances.values.begin(), chances.values.end()), 1, 1e-5);
      for (int i = 0; i < kOutcomeCount; ++i) {
        ASSERT_TRUE(possible_outcomes(rules.game, position)[i] || chances.values[i] == 0);
      }
    }
  }
}

TEST(Network, GrowingKeepsTheFunction) {
  const nn::Network small = nn::load_model(data_file("v1/portes.safetensors")).network;
  nn::Shape shape = small.shape();
  for (const int added : {0, 20, 10}) {
    for (int& width : shape.hidden) width += 7;
    if (added > 0) shape.hidden.push_back(added);
    const nn::Network large = nn::grown(small, shape, Random(8));
    EXPECT_EQ(large.shape(), shape);
    EXPECT_EQ(large.features, nn::FeatureVersion::kNewest);
    for (const Position& position : sample_positions({}, 20, 11)) {
      ASSERT_NEAR(equity(reference_chances(large, {}, position)),
                  equity(reference_chances(small, {}, position)), 1e-5);
    }
  }
  shape.hidden.back() = 9;
  EXPECT_FALSE(nn::can_grow(small.shape(), shape));
  EXPECT_FALSE(nn::can_grow(small.shape(), {{1}, 100}));
}

TEST(Scout, KeepsFewPlaysAndAlmostAlwaysTheBest) {
  for (const Game game : kGames) {
    Greedy greedy({game}, *nn::builtin_evaluator(game));
    Random random(9);
    double lost = 0;
    std::size_t kept = 0;
    int turns = 0;
    for (Position position = starting_position(game); turns < 1000; ++turns) {
      const Dice dice = roll(random);
      const RatedPlay best = greedy.best_play(position, dice, kPoints);
      lost += equity(best.chances) -
              equity(greedy.best_play(position, dice, kPoints, kUsualBreadth).chances);
      kept += greedy.rate_plays(position, dice, kUsualBreadth).size();
      position = !outcome_of(best.after) && has_contact(game, best.after) ? best.after
                                                                          : starting_position(game);
    }
    EXPECT_LT(lost / turns, 0.003);
    EXPECT_LT(kept, 5U * turns);
  }
}

}  // namespace
}  // namespace tavli::test
