#include <future>

#include <tavli/tavli.h>

#include "engine/support/text.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

using testing::HasSubstr;

class Library : public ProgramTest {
 protected:
  void SetUp() override { ASSERT_EQ(tavli_open(nullptr, 0, 2, &engine), TAVLI_OK); }
  void TearDown() override { tavli_close(engine); }

  nlohmann::json call(const char* command, const char* request,
                      tavli_progress progress = nullptr) const {
    char* answer = nullptr;
    if (tavli_call(engine, command, request, progress, nullptr, &answer) != TAVLI_OK)
      return tavli_error();
    nlohmann::json json = nlohmann::json::parse(answer);
    tavli_free(answer);
    return json;
  }

  tavli_engine* engine = nullptr;
};

TEST_F(Library, AnswersAsTheCommandsDo) {
  const nlohmann::json expected = tavli("rate fevga 55 --ply 1 --to 7 --score 5-6 --json").json();
  EXPECT_EQ(
      call("rate", R"({"position": "fevga", "dice": 55, "ply": 1, "to": 7, "score": [5, 6]})"),
      expected);
  tavli_rating rating;
  ASSERT_EQ(tavli_rate(engine, "fevga 55", R"({"ply": 1, "to": 7, "score": "5-6"})", &rating),
            TAVLI_OK);
  EXPECT_EQ(rating.play, expected["plays"][0]["play"]);
  EXPECT_EQ(rating.after, expected["plays"][0]["after"]);
  EXPECT_NEAR(rating.match_chance, expected["match_chance"], 1e-6);
  const std::array positions = {"plakoto", "portes:6/1", "4HPwATDgc/ABMA"};
  std::array<tavli_chances, 3> chances{};
  ASSERT_EQ(tavli_evaluate(engine, positions.data(), 3, nullptr, chances.data()), TAVLI_OK);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_NEAR(chances[i].win1,
                tavli("rate --ply 0 --json", {positions[i]}).json()["chances"]["win1"], 1e-6);
  }
  EXPECT_EQ(
      call("match",
           R"({"players": ["heuristic", "random"], "games": 6, "seed": 1})")["points_per_game"],
      tavli("match heuristic random --games 6 --seed 1 --json").json()["points_per_game"]);
}

TEST_F(Library, GivesEachThreadItsOwnErrors) {
  tavli_rating rating;
  EXPECT_EQ(tavli_rate(engine, "portes 71", nullptr, &rating), TAVLI_BAD_INPUT);
  EXPECT_EQ(std::async([&] { return call("rate", R"({"position": "portes", "depth": 1})"); }).get(),
            "unknown option 'depth'");
  EXPECT_EQ(fmt::format("tavli: {}\n", tavli_error()), tavli("rate portes 71").err);
  EXPECT_EQ(tavli_rate(nullptr, "portes", nullptr, &rating), TAVLI_BAD_INPUT);
  EXPECT_EQ(tavli_rate(engine, nullptr, nullptr, &rating), TAVLI_BAD_INPUT);
  EXPECT_THAT(call("rate", "{").dump(), HasSubstr("not JSON"));
  const char* const missing = "missing.safetensors";
  tavli_engine* other = engine;
  EXPECT_EQ(tavli_open(&missing, 1, 0, &other), TAVLI_BAD_INPUT);
  EXPECT_EQ(other, nullptr);
}

TEST_F(Library, StopsWhenItsProgressFunctionSays) {
  const tavli_progress stop_soon = [](double share, void*) { return share > 0 ? 1 : 0; };
  EXPECT_EQ(call("rollout", R"({"position": "portes:9,offx14/9,offx14", "trials": 100000000})",
                 stop_soon)["trials"],
            72);
}

TEST_F(Library, ExportsOnlyItsOwnSymbolsAndNeedsNoLibTorch) {
  const std::string symbols =
      other({"nm", "--dynamic", "--defined-only", "--format=just-symbols", TAVLI_LIBRARY}).out;
  EXPECT_THAT(
      split_words(symbols),
      testing::UnorderedElementsAre("tavli_version", "tavli_error", "tavli_open", "tavli_close",
                                    "tavli_rate", "tavli_evaluate", "tavli_call", "tavli_free"));
  EXPECT_THAT(other({"ldd", TAVLI_LIBRARY}).out,
              testing::AllOf(HasSubstr("libhwy"), testing::Not(HasSubstr("torch"))));
  EXPECT_THAT(other({TAVLI_BINARY_DIR "/tavli-example"}).out, HasSubstr(" 8/5 6/5\n"));
}

}  // namespace
}  // namespace tavli::test
