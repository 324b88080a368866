#include <csignal>

#include "engine/support/text.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

using testing::HasSubstr;
using Playing = ProgramTest;

std::string hints(int turns) {
  std::string input;
  while (turns-- > 0) input += "hint\n1\n";
  return input;
}

TEST_F(Playing, AWholeMatchCanBePlayedAndAnalysed) {
  const Ending ending = tavli("play --to 5 --level beginner --seed 1 --out m.mat", {}, hints(900));
  EXPECT_THAT(ending.out, testing::AllOf(HasSubstr("Game 2: Plakoto"), HasSubstr("Game 3: Fevga"),
                                         HasSubstr(" the match, ")));
  const nlohmann::json players = tavli("analyse m.mat --json").json()["players"];
  EXPECT_LT(players[0]["performance_rating"], 0.5);
  EXPECT_GT(players[1]["performance_rating"], 10);
}

TEST_F(Playing, AKilledGameGoesOnAsIfNothingHadHappened) {
  tavli("play plakoto --level casual --seed 2 --out whole.mat", {}, hints(6));
  Process process = start("play plakoto --level casual --seed 2");
  process.feed(hints(3));
  wait_until([&] {
    const std::string out = process.output_so_far();
    return replace_all(out, "Your play for", "").size() ==
           out.size() - 7 * std::strlen("Your play for");
  });
  process.signal(SIGKILL);
  process.finish();
  EXPECT_EQ(tavli("play --resume", {}, hints(1) + "undo\n" + hints(3)).status, 0);
  EXPECT_EQ(read_file(*std::filesystem::directory_iterator(path("tavli")), 1 << 20),
            read("whole.mat"));
  expect_refusal("play --out whole.mat", "add --resume");
  expect_refusal("play portes --out whole.mat --resume", "the game differs");
}

TEST_F(Playing, BesideARealBoardItExplainsAndTutors) {
  const Ending ending = tavli("play --own-dice --tutor --out g.mat", {},
                              "me\n71\n3 1\n8/5\n7\n6/3 6/5\nno\n8-5, 6-5\n42\nundo\n61\nquit\n");
  for (const char* words :
       {"a die runs from 1 to 6", "the 1 can be played", "type list or hint first",
        "that is a blunder", "You play 8/5 6/5.", "Taken back", "--resume --out g.mat"}) {
    EXPECT_THAT(ending.out, HasSubstr(words));
  }
  EXPECT_THAT(read("g.mat"), testing::ContainsRegex("1\\) 31: 8/5 6/5 +61: 13/7 8/7\n$"));
}

TEST_F(Playing, AVersion1GameGoesOn) {
  std::filesystem::copy(data_file("v1/sitting.mat"), path("g.mat"));
  EXPECT_THAT(tavli("play --resume --out g.mat").out,
              testing::AllOf(HasSubstr("level casual"), HasSubstr("Your play for")));
}

TEST_F(Playing, AnalysisGoesOnPastABrokenGameAndAMissingFile) {
  write("a.mat",
        "Game 1\nA : 0  B : 0\n 1) 31: 8/3\nGame 2\nA : 0  B : 0\n 1) 31: 24/20   42: 8/4 6/4\n");
  const Ending ending = tavli("analyse missing.mat a.mat --json --html a.html");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.err, HasSubstr("missing.mat"));
  const nlohmann::json answer = ending.lines().at(1);
  EXPECT_EQ(answer["games"], 2);
  EXPECT_EQ(answer["turns"], 2);
  EXPECT_EQ(answer["problems"][0]["line"], 3);
  EXPECT_EQ(answer["mistakes"][0]["best"], "8/5 6/5");
  EXPECT_THAT(read("a.html"), HasSubstr("<svg xmlns"));
}

}  // namespace
}  // namespace tavli::test
