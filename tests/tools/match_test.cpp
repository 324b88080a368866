#include <csignal>

#include "engine/support/text.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Matches : public ProgramTest {
 protected:
  /// Without what depends on the clock.
  json result(std::string_view words, const Arguments& more = {}) const {
    json answer = tavli(std::string(words) + " --json", more).json();
    answer.erase("seconds_per_play");
    if (!answer.contains("pairings")) return answer;
    for (json& pairing : answer["pairings"]) pairing.erase("seconds_per_play");
    return answer;
  }
};

TEST_F(Matches, DoNotDependOnThreads) {
  for (const char* length : {" --games 21", " --sprt 0,0.2", " --to 3 --matches 3"}) {
    const std::string command = std::string("match builtin heuristic --seed 1") + length;
    EXPECT_EQ(result(command, {"--threads", "1"}), result(command, {"--threads", "5"}));
  }
}

TEST_F(Matches, ReportWhatTheyWereAskedFor) {
  const json plain = result("match heuristic random --games 21 --no-luck");
  EXPECT_EQ(plain["games"], 22);
  EXPECT_EQ(plain["points_per_game"], plain["plain_points_per_game"]);
  EXPECT_EQ(plain["wins"].get<int>() + plain["losses"].get<int>() + plain["ties"].get<int>(), 22);
  EXPECT_EQ(result("match random builtin --sprt 0,0.01 --seed 1")["verdict"], "H0");
  EXPECT_EQ(result("match builtin random --sprt -0.01,0.01 --seed 1")["verdict"], "H1");
  EXPECT_EQ(result("match builtin random --sprt 0,0.01 --games 2 --seed 1")["verdict"],
            "undecided");
  const json matches = result("match builtin random --to 5 --matches 3 --seed 1");
  EXPECT_EQ(matches["matches"], 3);
  EXPECT_EQ(matches["matches_won"], 3);
  EXPECT_NEAR(matches["match_share"], 1, 0.3);
  EXPECT_THAT(matches["identities"][0].get<std::string>(), testing::EndsWith("for the match"));
  EXPECT_EQ(result("match builtin random --to 3 --game all --sprt 0,0.1 --seed 1")["verdict"],
            "H1");
  expect_refusal("match builtin random --to 3 --sprt 0.5,0.52", "over a half");
  EXPECT_THAT(tavli("match builtin random --games 2").out, HasSubstr("with luck taken out"));
}

TEST_F(Matches, ResumeToTheSameResultAfterAnyStop) {
  const std::string command = "match builtin heuristic --game portes --games 300 --seed 2";
  const json whole = result(command);
  for (const int signal : {SIGINT, SIGKILL}) {
    const std::size_t before = count_lines("out/pairs.jsonl");
    Process process = start(command + " --out out" + (before > 0 ? " --resume" : ""));
    wait_until([&] { return count_lines("out/pairs.jsonl") > before + 3; });
    process.signal(signal);
    EXPECT_EQ(process.finish().status, signal == SIGINT ? 1 : 128 + SIGKILL);
  }
  write("out/pairs.jsonl", read("out/pairs.jsonl") + R"({"pairing":0,"pa)");
  EXPECT_EQ(result("match --out out --resume"), whole);
  EXPECT_EQ(count_lines("out/pairs.jsonl"), 150);
  EXPECT_EQ(result(command + " --out out --resume"), whole);
  EXPECT_EQ(count_lines("out/pairs.jsonl"), 150);
  EXPECT_EQ(result("match --out out --resume --games 310")["games"], 310);
}

TEST_F(Matches, RefuseChangedSettingsByName) {
  ASSERT_EQ(tavli("match heuristic random --games 4 --seed 2 --opening shared --out out").status,
            0);
  expect_refusal("match heuristic random --out out", "add --resume");
  expect_refusal("match --out out --resume --seed 3", "--seed was 2");
  expect_refusal("match --out out --resume --game portes", "--game was");
  expect_refusal("match --out out --resume --hit-and-run", "--hit-and-run was false");
  expect_refusal("match --out out --resume --opening reroll", "--opening was");
  expect_refusal("match --out out --resume --games 2", "--games was 4");
  expect_refusal("match heuristic,ply=1 random --out out --resume", "player 1 was 'heuristic'");
  expect_refusal("match --out other --resume", "no match");
  expect_refusal("match heuristic random --shard 1/2 --out s", "--seed");
  expect_refusal("match heuristic random --shard 3/2", "K/N");
  expect_refusal("match builtin", "two players");
  expect_refusal("match builtin gnubg --game plakoto --hit-and-run", "only Portes");
  expect_refusal("match builtin gnubg", "--hit-and-run");
  expect_refusal("match builtin random --matches 3", "--to");
}

TEST_F(Matches, ResumeWithTheModelThatAFolderHadAtTheStart) {
  std::filesystem::create_directory(path("run"));
  std::filesystem::copy(data_file("v1/portes.safetensors"), path("run/model.safetensors"));
  const json whole = result("match run random --games 8 --seed 3");
  result("match run random --games 4 --seed 3 --out out");
  write("run/model.safetensors", "something newer");
  EXPECT_EQ(result("match run random --games 8 --out out --resume"), whole);
}

TEST_F(Matches, ResumeFromAnotherDirectoryAndFromTheirOwnCopies) {
  std::filesystem::copy(data_file("v1/portes.safetensors"), path("m.safetensors"));
  const json whole = result("match m.safetensors builtin --games 12 --seed 3");
  result("match m.safetensors builtin --games 4 --seed 3 --out out");
  std::filesystem::remove(path("m.safetensors"));
  const Ending elsewhere = start("match --out . --resume --games 8", {}, [] {
                             std::filesystem::current_path("out");
                           }).finish();
  EXPECT_EQ(elsewhere.status, 0) << elsewhere.err;
  EXPECT_EQ(
      result(
          "match m.safetensors out/models/builtin-portes.safetensors --games 12 --out out --resume")
          ["points_per_game"],
      whole["points_per_game"]);
}

TEST_F(Matches, BelieveNoChangedFigureOrUnknownGame) {
  result("match heuristic random --games 4 --seed 3 --out out");
  const std::string pairs = read("out/pairs.jsonl");
  for (const auto& [from, to] : {std::pair("\"win", "\"lose"),
                                 {"\"luck\":", R"("luck":1e-9,"was":)"},
                                 {"\"sum\"", "\"mus\""}}) {
    write("out/pairs.jsonl", replace_all(pairs, from, to));
    expect_refusal("match --out out --resume", "line 1, is damaged or has been changed");
  }
  write("out/pairs.jsonl", pairs);
  write("out/contest.json", replace_all(read("out/contest.json"), "\"plakoto\"", "\"gioul\""));
  expect_refusal("match --out out --resume", "unknown game 'gioul'");
}

TEST_F(Matches, InShardsMergeToTheWhole) {
  for (const std::string command :
       {"tournament builtin heuristic random --games 10 --seed 6",
        "match builtin heuristic --sprt 0,0.3 --games 100 --game portes --seed 6",
        "match heuristic random --to 2 --matches 5 --game all --seed 6"}) {
    const std::string kind = command.substr(0, command.find(' '));
    for (const char* shard : {"1", "2", "3"})
      result(fmt::format("{0} --shard {1}/3 --out s{1}", command, shard));
    expect_refusal(kind + " --merge s1 s2 ./s1 --out all", "the same shard");
    EXPECT_EQ(tavli(kind + " --merge s3 s1 --out some").status, 1);
    const json whole = result(command);
    EXPECT_EQ(result(kind + " --merge s3 s1 s2 --out all"), whole);
    EXPECT_EQ(result(kind + " --resume --out some"), whole);
    for (const char* folder : {"s1", "s2", "s3", "all", "some"})
      std::filesystem::remove_all(path(folder));
  }
  result("match heuristic random --games 4 --seed 1 --shard 1/2 --out s1");
  result("match heuristic random --games 4 --seed 2 --shard 2/2 --out s2");
  expect_refusal("match --merge s1 s2 --out all", "--seed was 1 and is now 2");
  EXPECT_FALSE(std::filesystem::exists(path("all")));
}

TEST_F(Matches, ALateEntrantPlaysOnlyItsOwnPairings) {
  const json before = result("tournament heuristic random random --games 4 --seed 7 --out out");
  const std::string add = "tournament --out out --resume --add builtin,name=<i>";
  const json after = result(add);
  EXPECT_EQ(count_lines("out/pairs.jsonl"), 12);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(after["pairings"][i], before["pairings"][i]);
  EXPECT_EQ(after["players"][0]["name"], "<i>");
  EXPECT_EQ(result(add), after);
  EXPECT_THAT(read("out/report.html"), testing::AllOf(HasSubstr("1. &lt;i&gt;"), HasSubstr("<svg"),
                                                      testing::Not(HasSubstr("<i>"))));
}

TEST_F(Matches, StartFromPositionsAndReportEachGame) {
  write("p.txt", "# races\nportes:1/6x15\n\"fevga:2/6x14\"\n");
  const json answer = result("match builtin random --positions p.txt --games 8 --seed 1 --out out");
  EXPECT_EQ(answer["by_game"]["portes"]["double_wins"], 2);
  EXPECT_EQ(answer["by_game"]["portes"]["double_losses"], 2);
  EXPECT_EQ(answer["by_game"]["fevga"]["wins"], 2);
  EXPECT_EQ(answer["by_game"]["fevga"]["double_wins"], 0);
  EXPECT_EQ(tavli("analyse out/games/1-000002-fevga.mat --json").json()["turns"], 2);
  std::filesystem::remove(path("p.txt"));
  EXPECT_EQ(result("match --out out --resume --games 12")["by_game"]["fevga"]["games"], 6);
}

TEST_F(Matches, WarnOfTwinsAndStopWithinAPlay) {
  EXPECT_THAT(tavli("match builtin builtin,name=B --games 2").err, HasSubstr("are identical"));
  Process process =
      start("match builtin,ply=2 builtin,ply=2 --to 99 --movetime 20m --threads 1 --out out");
  wait_until([&] {
    return std::distance(
               std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process.id())),
               {}) > 1;
  });
  process.signal(SIGINT);
  const Ending ending = process.finish();
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, testing::AllOf(HasSubstr("stopping after"), HasSubstr("--resume")));
}

TEST_F(Matches, OfVersion2StillOpen) {
  std::filesystem::copy(data_file("v2/match"), path("out"),
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(result("match --out out --resume")["matches"], 2);
  EXPECT_EQ(result("match --out out --resume --matches 4")["matches"], 4);
}

TEST_F(Matches, OfVersion1StillOpen) {
  std::filesystem::copy(data_file("v1/match"), path("out"),
                        std::filesystem::copy_options::recursive);
  const json answer = result("match --out out --resume");
  EXPECT_EQ(answer["games"], 2);
  EXPECT_EQ(answer["points_per_game"], 2);
  EXPECT_EQ(result("match --out out --resume --games 4")["games"], 4);
  EXPECT_EQ(result("match --out out --resume")["games"], 4);
  EXPECT_EQ(tavli("analyse out/games/1-000001-plakoto.mat --ply 0 --json").json()["games"], 2);
}

TEST_F(Matches, NeedNoMoreMemoryForMoreGames) {
  const auto peak = [&](int games) {
    const Ending ending = tavli("match random random --game portes --no-luck --json --games",
                                {std::to_string(games)});
    EXPECT_EQ(ending.json()["games"], games);
    return ending.peak_kilobytes;
  };
  EXPECT_LT(peak(20'000), peak(1000) + 1500);
}

TEST_F(Matches, TournamentsRankAndKeepNamesAsText) {
  const json answer =
      result("tournament random,name==1+\"x\" builtin heuristic --games 6 --seed 4 --out out");
  ASSERT_EQ(answer["pairings"].size(), 3);
  EXPECT_EQ(answer["pairings"][0]["losses"], 6);
  EXPECT_EQ(answer["players"][0]["name"], "builtin");
  EXPECT_EQ(answer["players"][2]["name"], "=1+\"x\"");
  for (const json& player : answer["players"]) {
    for (const char* key : {"rating", "stderr", "elo", "elo_stderr"}) {
      EXPECT_TRUE(player[key].is_number());
    }
  }
  EXPECT_THAT(read("out/table.csv"), HasSubstr("\n\"'=1+\"\"x\"\"\",-"));
  const json gauntlet = result("tournament heuristic random random --gauntlet --games 2");
  EXPECT_EQ(gauntlet["pairings"].size(), 2);
  EXPECT_EQ(gauntlet["pairings"][1]["players"], json({"heuristic", "random (2)"}));
}

TEST_F(Matches, GnubgPlaysAndImportsTheGames) {
  if (!std::filesystem::exists("/usr/games/gnubg")) GTEST_SKIP() << "gnubg is not installed";
  EXPECT_GT(
      result(
          "match gnubg heuristic --hit-and-run --games 40 --seed 5 --out out")["points_per_game"],
      0.2);
  for (const char* pair : {"01", "02", "03", "04", "05", "06"}) {
    const std::string file = fmt::format("out/games/1-0000{}-portes.mat", pair);
    write("script",
          fmt::format("import mat {}\nexport match mat back.mat\nsave match back.sgf\n", file));
    other({"/usr/games/gnubg", "-t", "-q", "-r", "-s", ".", "-c", "script"});
    const json ours = tavli("analyse --hit-and-run --ply 0 --json", {file}).json();
    const json theirs = tavli("analyse --game portes --hit-and-run --ply 0 --json back.mat").json();
    EXPECT_EQ(theirs["turns"], ours["turns"]);
    EXPECT_EQ(theirs["players"], ours["players"]);
    EXPECT_EQ(
        tavli("analyse --game portes --hit-and-run --ply 0 --json back.sgf").json()["players"],
        ours["players"]);
    std::filesystem::remove(path("back.sgf"));
    std::filesystem::remove(path("back.mat"));
  }
}

}  // namespace
}  // namespace tavli::test
