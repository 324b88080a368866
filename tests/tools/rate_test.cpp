#include <csignal>
#include <thread>

#include "engine/support/text.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Rating = ProgramTest;

TEST_F(Rating, MovesListsResultsEndingsAndPasses) {
  EXPECT_EQ(tavli("moves plakoto:7,6x14/24,12x14 61 --json").json()["plays"],
            json::parse(R"([{"play": "7/1*", "ends": "win2"},
                            {"play": "7/off", "after": "plakoto:24,12x14/6x14,off"}])"));
  EXPECT_EQ(tavli("moves portes:bar,6x14/6x2,5x2 65 --json").json()["plays"][0]["play"], "pass");
}

TEST_F(Rating, KeepsTheSecondDieHoweverItIsWritten) {
  const json expected = tavli("moves portes 31 --json").json();
  EXPECT_EQ(expected["dice"], "31");
  for (const Arguments& dice : {Arguments{"13"}, {"3-1"}, {"3,1"}, {"3", "1"}, {"3 1"}}) {
    EXPECT_EQ(tavli("moves --json portes", dice).json(), expected);
  }
}

TEST_F(Rating, RanksPlaysWithChancesThatAddUp) {
  const json answer = tavli("rate plakoto 65 --json").json();
  EXPECT_EQ(answer["ply"], 2);
  EXPECT_EQ(answer["model"], tavli("model builtin --json").lines()[1]["model"]);
  EXPECT_EQ(answer["plays"][0]["ply"], 2);
  for (const json& play : answer["plays"]) {
    const std::map<std::string, double> c = play["chances"];
    EXPECT_NEAR(c.at("win1") + c.at("win2") + c.at("lose1") + c.at("lose2") + c.at("tie"), 1, 1e-5);
    EXPECT_NEAR(play["equity"], c.at("win1") + 2 * c.at("win2") - c.at("lose1") - 2 * c.at("lose2"),
                1e-5);
    EXPECT_LE(play["equity"], answer["equity"]);
    const json next = tavli("rate --json --ply", {play["ply"].dump(), play["after"]}).json();
    EXPECT_NEAR(play["equity"], -next["equity"].get<double>(), 1e-6);
  }
  EXPECT_EQ(tavli("rate portes 31 --top 3 --json").json()["plays"].size(), 3);
}

TEST_F(Rating, GivesEveryPlayThatIsShownOrAskedForTheFullDepth) {
  const std::string command = "rate portes:21x2,13x2,6x4,5x3,4x2,3x2/18x2,7x2,6x5,5x3,3,1x2 63";
  const json six = tavli(command + " --top 6 --json").json();
  for (const json& play : six["plays"]) EXPECT_EQ(play["ply"], 2);
  EXPECT_THAT(tavli(command).out, testing::Not(testing::ContainsRegex("  [01]  [-+]0")));
  const json asked = tavli(command + " --top 1 --json --play", {"21/15 4/1"}).json()["plays"];
  ASSERT_EQ(asked.size(), 2);
  EXPECT_EQ(asked[1]["asked"], true);
  EXPECT_NEAR(asked[1]["equity"],
              -tavli("rate --json", {asked[1]["after"]}).json()["equity"].get<double>(), 1e-6);
  EXPECT_EQ(tavli(command + " 21/15 4/1 --top 1 --json").json()["plays"], asked);
  EXPECT_EQ(tavli("rollout portes 31 24/20 --top 1 --trials 2 --json").json()["plays"].size(), 2);
  expect_refusal("rate portes 51 24/19 6/5", "point 19 is closed");
  expect_refusal("rate portes --play 24/20", "needs dice");
}

TEST_F(Rating, NamesItsRulesAndWhatTheBanRemovesFromAnId) {
  const std::string id = tavli("moves portes:8,6x14/20,6x14 31 --json").json()["xgid"];
  const json banned = tavli("moves --json", {id}).json();
  EXPECT_EQ(banned["rules"], json::array());
  EXPECT_THAT(banned["note"].get<std::string>(), HasSubstr("the ban on hit and run removes"));
  const json free = tavli("moves --json --hit-and-run --shut-in", {id}).json();
  EXPECT_EQ(free["rules"], json::array({"hit-and-run"}));
  EXPECT_FALSE(free.contains("note"));
}

TEST_F(Rating, GivesNoDoubleWinOnceTheLoserHasBorneOff) {
  for (const char* ply : {"0", "2"}) {
    const json chances =
        tavli("rate portes:13,6x14/bar,3x13,off --json --ply", {ply}).json()["chances"];
    EXPECT_EQ(chances["win2"], 0);
    EXPECT_EQ(chances["tie"], 0);
  }
}

TEST_F(Rating, TakesIdsWithTheirDice) {
  const std::string id = "-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:2:4:0:7:10";
  const json answer = tavli("rate --ply 0 --json", {id}).json();
  EXPECT_EQ(answer["dice"], "63");
  EXPECT_EQ(answer["position_id"], "jM/gDQDYzeAJIA");
  EXPECT_THAT(answer["note"].get<std::string>(), HasSubstr("cube and score"));
  EXPECT_FALSE(tavli("rate --ply 0 --json --before-roll", {id}).json().contains("plays"));
}

TEST_F(Rating, ShowsAPersonTheBoard) {
  const std::string out = tavli("rate plakoto:24x13,18p,12/24x12,20,19,7 21 --ply 0").out;
  EXPECT_THAT(out, testing::AllOf(HasSubstr("(X)"), HasSubstr("342 pips, 0 off, 1 pinned"),
                                  HasSubstr("Gap")));
  EXPECT_THAT(out, testing::Not(HasSubstr("\x1b")));
  EXPECT_THAT(tavli("moves portes:barx2,6,offx12/6 21").out,
              HasSubstr("56 pips, 12 off, 2 on the bar"));
}

TEST_F(Rating, UsesColourOnlyOnATerminalThatWantsIt) {
  const auto on_terminal = [&](const std::string& environment) {
    const std::string command =
        fmt::format("env -i TERM=xterm {} {} rate portes --ply 0", environment, shell_word(kTavli));
    return other({"script", "-qec", command, "/dev/null"}).out;
  };
  EXPECT_THAT(on_terminal(""), HasSubstr("\x1b[1;36m"));
  EXPECT_THAT(on_terminal("NO_COLOR=1"),
              testing::AllOf(HasSubstr("pips"), testing::Not(HasSubstr("\x1b"))));
}

TEST_F(Rating, AnswersTheGoodLinesOfAFileAndNamesTheBad) {
  write("in.txt", as_utf16("portes 31\n\n# a comment\n4HPwATDgc/ABM\n  Plakoto  \n"));
  const Ending ending = tavli("rate --file in.txt --json --ply 0");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.err, HasSubstr("'in.txt', line 4: bad Position ID"));
  const std::vector<json> lines = ending.lines();
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[1]["line"], 4);
  EXPECT_FALSE(lines[1].contains("equity"));
  EXPECT_EQ(lines[2]["position"], "plakoto:24x15/24x15");
  write("empty.txt", "\n");
  EXPECT_THAT(tavli("rate --file empty.txt").err, HasSubstr("holds no position"));
}

TEST_F(Rating, HoldsAConversation) {
  Process process = start("rate --file - --json --ply 0");
  for (int lines = 1; lines <= 3; ++lines) {
    process.feed(lines == 2 ? "\xff nonsense\n" : "portes\r\n");
    wait_until([&] { return std::ranges::count(process.output_so_far(), '\n') == lines; });
  }
  EXPECT_EQ(process.finish().lines().size(), 3);
}

TEST_F(Rating, NeedsNoMoreMemoryForALongerFile) {
  const auto peak = [&](int lines) {
    other({"sh", "-c", fmt::format("yes plakoto | head -n {} > in.txt", lines)});
    const Ending ending = tavli("rate --file in.txt --json --ply 0");
    EXPECT_EQ(ending.status, 0) << ending.err;
    EXPECT_EQ(std::ranges::count(ending.out, '\n'), lines);
    return ending.peak_kilobytes;
  };
  const long short_file = peak(1000);
  EXPECT_LT(peak(100'000), short_file + 1000);
  EXPECT_LT(short_file, 50'000);
}

TEST_F(Rating, RefusesBadInputByCause) {
  write("cut.safetensors", read_file(data_file("v1/portes.safetensors"), 1 << 20).substr(0, 3000));
  expect_refusal("", "no command");
  expect_refusal("rank portes", "unknown command 'rank'");
  expect_refusal("rate", "no position");
  expect_refusal("rate portes --depth 2", "unknown option '--depth'");
  expect_refusal("rate portes --ply 5", "from 0 to 4");
  expect_refusal("rate portes --ply -1", "from 0 to 4");
  expect_refusal("rate portes --threads 0", "from 1 to 1024");
  expect_refusal("rate portes --file x", "not both");
  expect_refusal("rate --file x", "No such file");
  expect_refusal("moves portes", "needs dice");
  expect_refusal("rate portes --model cut.safetensors", "truncated");
  expect_refusal("rate plakoto --model", "is a Portes model", {data_file("v1/portes.safetensors")});
}

TEST_F(Rating, HasHelpAndAVersion) {
  EXPECT_THAT(tavli("--version").out, testing::MatchesRegex("tavli [0-9.]+\n"));
  for (const char* command : {"", "moves", "rate", "rollout", "play", "analyse", "model", "match",
                              "tournament", "engine"}) {
    EXPECT_THAT(tavli(command, {"--help"}).out, HasSubstr("Examples:\n  tavli "));
  }
}

TEST_F(Rating, StopsAtItsTimeOrAtCtrlCWithTheBestSoFar) {
  const std::string wide =
      "rate "
      "plakoto:24x3,23x2,22,21,20,19,18,17,16,15,14,13/24x3,23x2,22,21,20,19,18,17,16,15,14,13 21 "
      "--json";
  EXPECT_LT(tavli(wide, {"--movetime", "5ms"}).json()["ply"], 4);
  Process process = start(wide, {"--ply", "4", "--threads", "2"});
  // Its third thread, after the one that waits for signals, starts once the search is under way.
  const Path threads = fmt::format("/proc/{}/task", process.id());
  wait_until([&] { return std::distance(std::filesystem::directory_iterator(threads), {}) == 3; });
  process.signal(SIGINT);
  EXPECT_THAT(process.finish().json()["ply"].get<int>(), testing::AnyOf(1, 2, 3));
}

TEST_F(Rating, DrawsAPictureButOverwritesNothingUnasked) {
  const std::string command = "rate plakoto:24x13,18p,12/24x12,20,19,7 21 --ply 0 --svg b.svg";
  ASSERT_EQ(tavli(command).status, 0);
  EXPECT_THAT(read("b.svg"), testing::AllOf(HasSubstr("White to play 21: "), HasSubstr("#d32f2f")));
  expect_refusal(command, "--force");
  EXPECT_EQ(tavli(command, {"--force"}).status, 0);
}

TEST_F(Rating, RolloutsRepeatAndAgreeWithTheSearch) {
  const std::string command =
      "rollout portes:11,8,6x3,offx10/8,5x4,offx10 41 --top 2 --trials 144 --json";
  const json answer = tavli(command, {"--threads", "1"}).json();
  EXPECT_EQ(tavli(command, {"--threads", "3"}).json(), answer);
  EXPECT_NE(tavli(command, {"--seed", "1"}).json(), answer);
  ASSERT_EQ(answer["plays"].size(), 2);
  const json& best = answer["plays"][0];
  EXPECT_GT(best["stderr"], 0);
  EXPECT_NEAR(best["equity"],
              -tavli("rate --json --ply 4", {best["after"]}).json()["equity"].get<double>(), 0.02);
}

}  // namespace
}  // namespace tavli::test
