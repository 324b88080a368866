#include <numeric>

#include "nn/files/model_source.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

using Models = ProgramTest;

TEST_F(Models, TheEverydayOneStandsInForTheBuiltInOneUntilItIsGivenUp) {
  const auto model_of = [&](const std::string& words) {
    return tavli("rate --ply 0 --json " + words).json()["model"].get<std::string>();
  };
  const std::string builtin = model_of("portes");
  const std::string plakoto = model_of("plakoto");
  write("mine", read_file(data_file("v1/portes.safetensors"), 1 << 20));
  const std::string mine = tavli("model mine --use --json").json()["model"];
  expect_refusal("model mine builtin --use", "two for Portes");
  std::filesystem::remove(path("mine"));
  EXPECT_NE(mine, builtin);
  EXPECT_EQ(model_of("portes"), mine);
  EXPECT_EQ(model_of("portes --model builtin"), builtin);
  EXPECT_EQ(model_of("plakoto"), plakoto);

  write("tavli/models/plakoto.safetensors", "damaged");
  expect_refusal("rate plakoto", "tavli model builtin --use");
  ASSERT_EQ(tavli("model builtin --use").status, 0);
  EXPECT_EQ(model_of("portes"), builtin);
  EXPECT_EQ(model_of("portes --model tavli/models/portes.previous.safetensors"), mine);
}

TEST_F(Models, SelfPlayWritesPositionsWithTheirTargetsAndInputs) {
  const std::string command = "selfplay plakoto --games 3 --seed 1 --inputs --json --out ";
  const std::int64_t rows = tavli(command + "a --threads 1").json()["positions"];
  ASSERT_EQ(tavli(command + "b --threads 3").status, 0);
  EXPECT_TRUE(read("a") == read("b"));

  const auto file = nn::TensorFile::parse(read("a"), {"tavli-selfplay", 1});
  const int width = nn::input_count(Game::kPlakoto, nn::FeatureVersion::kNewest);
  std::vector<std::uint8_t> checkers(rows * 52);
  std::vector<std::uint8_t> pinned(rows * 52);
  std::vector<std::uint8_t> option(rows);
  std::vector<float> targets(rows * 5);
  std::vector<float> inputs(rows * width);
  file.get("checkers", {rows, 2, 26}, checkers.data());
  file.get("pinned", {rows, 2, 26}, pinned.data());
  file.get("option", {rows}, option.data());
  file.get("targets", {rows, 5}, targets.data());
  file.get("inputs", {rows, width}, inputs.data());
  ASSERT_GT(rows, 20);
  for (std::int64_t row = 0; row < rows; ++row) {
    Position position;
    for (int place = 0; place < 52; ++place) {
      Side& side = place < 26 ? position.us : position.them;
      if (checkers[row * 52 + place] > 0) side.add(place % 26, checkers[row * 52 + place]);
      if (pinned[row * 52 + place] > 0) side.pin(place % 26);
    }
    std::vector<float> expected(width);
    nn::encode(Rules::of(Game::kPlakoto, option[row] > 0), position, expected);
    ASSERT_TRUE(std::ranges::equal(expected, std::span(inputs).subspan(row * width, width)));
    ASSERT_NEAR(std::accumulate(&targets[row * 5], &targets[row * 5] + 5, 0.0), 1, 1e-5);
  }
  expect_refusal("selfplay portes --out a", "--force");
  expect_refusal("selfplay portes --out c --inputs --games 6000", "at most 5000");
}

TEST(SelfPlayFile, OfVersion1StillOpens) {
  const auto file = nn::TensorFile::parse(read_file(data_file("v1/selfplay.safetensors"), 1 << 20),
                                          {"tavli-selfplay", 1});
  EXPECT_EQ(file.text("game"), "portes");
  EXPECT_EQ(file.file("checkers")->size(), file.file("option")->size() * 52);
}

}  // namespace
}  // namespace tavli::test
