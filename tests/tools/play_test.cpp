#include <sys/resource.h>
#include <unistd.h>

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

TEST_F(Playing, ResumingKeepsWhatTheUserWroteAndChose) {
  std::filesystem::copy(data_file("v1/portes.safetensors"), path("m.safetensors"));
  tavli("play --own-dice --out g.mat --model m.safetensors", {}, "me\n31\n8/5 6/5\n42\n");
  write("g.mat", "; The final\n" +
                     replace_all(replace_all(read("g.mat"), "You :", "Άννα :"), "  1) ",
                                 "# opening\n  1) ") +
                     "; so far so good\n");
  write("g.mat", replace_all(read("g.mat"), "\n; so far", " ; nice\n; so far"));
  Process first = start("play --resume --out g.mat");
  wait_until([&] { return first.output_so_far().ends_with("dice: "); });
  expect_refusal("play --resume --out g.mat", "in use");
  first.feed("61\n13/7 8/7\n");
  first.finish();
  EXPECT_THAT(read("g.mat"),
              testing::ContainsRegex("Model 1 .*/m.safetensors.*; The final\n.*Άννα : 0.*# "
                                     "opening\n  1\\) [^\n]* ; nice\n; so far so good\n  2\\) 61"));
  std::filesystem::remove(path("m.safetensors"));
  expect_refusal("play --resume --out g.mat", "m.safetensors");
}

TEST_F(Playing, TwoPeopleStartFromAPositionRollOutAndResign) {
  const Ending ending =
      tavli("play --two-players --to 3 --seed 1 --out g.mat --from",
            {"portes:13,9,2x13/20,8,offx13 31"}, "rollout\n1\nresign\nno\nundo\nresign\nyes\n");
  for (const char* words : {"White's play for 31", " ± 0.0", "Black's play for",
                            "Black wins 2 points", "Game 2: Plakoto"}) {
    EXPECT_THAT(ending.out, HasSubstr(words));
  }
  EXPECT_THAT(tavli("play --resume --out g.mat").out, HasSubstr("Black's play for"));
  const nlohmann::json answer = tavli("analyse g.mat --json").json();
  EXPECT_THAT(read("g.mat"), HasSubstr("[Position \"portes:13,9,2x13/20,8,offx13\"]"));
  EXPECT_EQ(answer["each_game"][1]["score"], nlohmann::json({0, 2}));
}

TEST_F(Playing, AnalysisTotalsOnePlayerOverManyFiles) {
  write("a.mat", "Game 1\nΆννα : 0  B : 0\n 1) 31: 6/3 6/5   42: 8/4 6/4\n");
  write("b.mat", "; [Variation \"Plakoto\"]\nGame 1\nC : 0  ΑΝΝΑ : 0\n 1) 21: 24/21   21: 24/21\n");
  write("c.mat", "Game 1\nC : 0  B : 0\n 1) 31: 8/5 6/5\n");
  const std::vector<nlohmann::json> lines =
      tavli("analyse a.mat b.mat c.mat --json --player αννα").lines();
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0]["rules"], nlohmann::json::array({"hit-and-run"}));
  ASSERT_EQ(lines[0]["decisions"].size(), 1);
  EXPECT_EQ(lines[0]["decisions"][0]["plays"][0]["play"], "8/5 6/5");
  const nlohmann::json& anna = lines[2]["players"].at(0);
  EXPECT_EQ(anna["decisions"], 2);
  EXPECT_EQ(anna["by_game"]["portes"]["equity_lost"], lines[0]["decisions"][0]["loss"]);
  EXPECT_EQ(anna["by_kind"][0]["kind"], "opening");
  expect_refusal("analyse c.mat --player Anna", "there are 'B', 'C'");
  expect_refusal("analyse a.mat --html a.mat --force", "inputs");
}

TEST_F(Playing, APageOutlivesAClosedPipeAndAQuotaIsAnError) {
  write("a.mat", "Game 1\nA : 0  B : 0\n 1) 31: 6/3 6/5\n");
  const Ending closed = start("analyse a.mat a.mat --html a.html", {}, [] {
                          std::array<int, 2> ends{};
                          if (pipe(ends.data()) == 0) dup2(ends[1], STDOUT_FILENO);
                          close(ends[0]);
                        }).finish();
  EXPECT_EQ(closed.status, 1);
  EXPECT_THAT(read("a.html"), HasSubstr("All 2 files"));
  const Ending quota = start("analyse a.mat --html b.html", {}, [] {
                         const rlimit limit{3000, 3000};
                         setrlimit(RLIMIT_FSIZE, &limit);
                       }).finish();
  EXPECT_EQ(quota.status, 1);
  EXPECT_THAT(quota.err, HasSubstr("File too large"));
}

TEST_F(Playing, AVersion1GameGoesOn) {
  std::filesystem::copy(data_file("v1/sitting.mat"), path("g.mat"));
  EXPECT_THAT(tavli("play --resume --out g.mat").out,
              testing::AllOf(HasSubstr("level casual"), HasSubstr("Your play for")));
}

TEST_F(Playing, AVersion2GameGoesOn) {
  std::filesystem::copy(data_file("v2/sitting.mat"), path("g.mat"));
  EXPECT_THAT(tavli("play --resume --out g.mat").out,
              testing::AllOf(HasSubstr("Game 2: Plakoto"), HasSubstr("'s play for")));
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
