#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "engine/support/text.hpp"
#include "engine/support/thread_pool.hpp"
#include "nn/files/model_source.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// A small, quick run that goes through every kind of target.
constexpr std::string_view kSmall =
    " --shape 16x8 --scout 8 --batch 256 --replay 5000 --round-games 8 --sampled-games 200"
    " --averaged-games 400 --reuse 4 --seed 3 --checkpoint-every 50ms --against random";

class Training : public ProgramTest {
 protected:
  static std::string small(std::string_view out, int games) {
    return fmt::format("train plakoto --out {} --games {}{}", out, games, kSmall);
  }

  std::string hash(std::string_view model) const {
    return hash_of(nn::load_model(path(model)).network);
  }

  std::string newest(const std::string& run) const { return hash(run + "/model.safetensors"); }

  /// Lets the run write one more line of metrics, and then sends it the signal.
  Ending interrupt(const std::string& words, int signal) const {
    const std::size_t before = count_lines("run/metrics.jsonl");
    Process process = start(words);
    wait_until([&] { return count_lines("run/metrics.jsonl") > before; });
    process.signal(signal);
    return process.finish();
  }

  void damage(std::string_view name) const {
    std::string bytes = read(name);
    bytes[bytes.size() / 2] ^= 1;
    write(name, bytes);
  }
};

constexpr const char* kResume = "train plakoto --out run --resume";

TEST_F(Training, LeavesEverythingThatItPromises) {
  const Ending ending = tavli(small("run", 300) + " --json");
  ASSERT_EQ(ending.status, 0) << ending.err;
  EXPECT_EQ(ending.out, read("run/metrics.jsonl"));
  EXPECT_THAT(ending.err,
              testing::AllOf(HasSubstr("against the built-in one"), HasSubstr("at 1 ply"),
                             HasSubstr("It is weaker"), HasSubstr("--resume --games +300")));
  EXPECT_THAT(read("run/report.html"), HasSubstr("It is weaker"));
  const nlohmann::json last = ending.lines().back();
  EXPECT_EQ(last["games"], 300);
  EXPECT_EQ(last["model"], hash("run"));
  EXPECT_GT(last["measured_games"], 0);
  EXPECT_THAT(last["serial_share"].get<double>(), testing::AllOf(testing::Gt(0), testing::Lt(1)));
  EXPECT_EQ(nlohmann::json::parse(read("run/best.json"))["model"], hash("run/best.safetensors"));
  EXPECT_THAT(read("run/report.html"), HasSubstr("<polyline"));
  const nlohmann::json facts = tavli("model run --json").json();
  EXPECT_EQ(facts["shape"], "16x8");
  EXPECT_THAT(facts["settings"].get<std::string>(), HasSubstr("--seed 3"));

  // The saved settings make the same model again.
  ASSERT_EQ(tavli("train --config run/settings.toml --out again --threads 1").status, 0);
  EXPECT_EQ(hash("again"), hash("run"));
}

TEST_F(Training, EndsWithTheSameWeightsHoweverOftenItIsStopped) {
  ASSERT_EQ(tavli(small("whole", 800)).status, 0);
  EXPECT_EQ(interrupt(small("run", 800), SIGKILL).status, 128 + SIGKILL);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Ending ending = interrupt(kResume, signal);
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.err, HasSubstr(std::string("to go on: tavli ") + kResume));
  }
  interrupt(kResume, SIGKILL);
  ASSERT_EQ(tavli(kResume).status, 0);
  EXPECT_EQ(hash("run"), hash("whole"));
  EXPECT_LE(std::distance(fs::directory_iterator(path("run/snapshots")), {}), 16);
}

TEST_F(Training, OutlivesItsTerminalUnderNohup) {
  Process process = start(small("run", 300), {}, [] { std::signal(SIGHUP, SIG_IGN); });
  wait_until([&] { return count_lines("run/metrics.jsonl") > 0; });
  process.signal(SIGHUP);
  EXPECT_EQ(process.finish().status, 0);
}

TEST_F(Training, AppliesOrRefusesEveryChangeOnResuming) {
  ASSERT_EQ(tavli(small("run", 40)).status, 0);
  const auto written = fs::last_write_time(path("run/checkpoint"));
  const std::string metrics = read("run/metrics.jsonl");
  EXPECT_THAT(tavli(kResume).out, testing::EndsWith(read("run/verdict.txt")));
  EXPECT_EQ(fs::last_write_time(path("run/checkpoint")), written);
  EXPECT_EQ(read("run/metrics.jsonl"), metrics);

  expect_refusal(kResume, "--shape was 16x8 and is now 32x8", {"--shape", "32x8"});
  expect_refusal(kResume, "--seed was 3", {"--seed", "4"});
  expect_refusal("train portes --out run --resume", "the game was plakoto");
  const Ending longer = tavli(kResume, {"--games", "+40", "--lambda", "0.25", "--json"});
  EXPECT_THAT(longer.err, testing::ContainsRegex("--lambda was 0.[0-9]+ and is now 0.25"));
  EXPECT_EQ(longer.lines().back()["games"], 80);
  EXPECT_THAT(read("run/settings.toml"), HasSubstr("\nlambda = \"0.25\""));
  const nlohmann::json later = tavli(kResume, {"--time", "+300ms", "--json"}).lines().back();
  EXPECT_GT(later["games"], 80);
  EXPECT_GT(later["seconds"], longer.lines().back()["seconds"].get<double>() + 0.299);
  expect_refusal("train portes --out new --time +1h", "needs --resume");
}

TEST_F(Training, NeverOverwritesOrSharesAFolder) {
  Process first = start(small("run", 1'000'000));
  wait_until([&] { return fs::exists(path("run/checkpoint")); });
  expect_refusal(kResume, "in use");
  first.signal(SIGINT);
  first.finish();
  expect_refusal(small("run", 10), "already holds a run");
  expect_refusal(small(".", 10), "not empty");
  expect_refusal("train plakoto --out other --resume", "no run to resume");
  expect_refusal("train plakoto --out other --against gnubg", "only Portes");
  expect_refusal("train portes --out other --from run", "is a Plakoto model");
  expect_refusal("train portes --out other --lambda 2", "from 0 to 1");
  EXPECT_FALSE(fs::exists(path("other")));
}

TEST_F(Training, FallsBackFromADamagedCheckpoint) {
  ASSERT_EQ(tavli(small("run", 300)).status, 0);
  const std::string whole = hash("run");
  for (const bool torn : {false, true}) {
    torn ? fs::resize_file(path("run/checkpoint"), 5000) : damage("run/checkpoint");
    const Ending ending = tavli(kResume);
    EXPECT_EQ(ending.status, 0);
    EXPECT_THAT(ending.err, testing::AllOf(HasSubstr(torn ? "truncated" : "corrupt"),
                                           HasSubstr("falling back")));
    EXPECT_EQ(hash("run"), whole);
  }
  damage("run/checkpoint");
  damage("run/checkpoint.previous");
  expect_refusal(kResume, "nor the one before");
}

TEST_F(Training, KeepsTheLastGoodStateWhenTheDiskIsFull) {
  ASSERT_EQ(tavli(small("run", 40)).status, 0);
  const std::string checkpoint = read("run/checkpoint");
  // Every write to /dev/full fails for want of space.
  fs::create_symlink("/dev/full", part_file(path("run/checkpoint.next.part")));
  const Ending full = tavli(kResume, {"--games", "80"});
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err,
              testing::AllOf(HasSubstr("No space left"), HasSubstr("last checkpoint stands")));
  // A quota lets half of the file be written first.
  const Ending quota = start(kResume, {"--games", "80"}, [] {
                         const rlimit limit{1 << 20, 1 << 20};
                         setrlimit(RLIMIT_FSIZE, &limit);
                       }).finish();
  EXPECT_THAT(quota.err, HasSubstr("File too large"));
  EXPECT_TRUE(read("run/checkpoint") == checkpoint);
  EXPECT_EQ(tavli(kResume, {"--games", "80"}).status, 0);
}

TEST_F(Training, KeepsTheLastGoodStateWhenItDiverges) {
  ASSERT_EQ(tavli(small("run", 40)).status, 0);
  const std::string good = hash("run");
  const Ending ending = tavli(kResume, {"--games", "4000", "--learning-rate", "1000",
                                        "--weight-decay", "1", "--checkpoint-every", "1h"});
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, testing::AllOf(HasSubstr("diverged"), HasSubstr("finite")));
  EXPECT_EQ(newest("run"), good);
  EXPECT_EQ(tavli(kResume, {"--games", "80", "--learning-rate", "0.001"}).status, 0);
}

TEST_F(Training, GoesOnFromAModelIntoAWiderOne) {
  ASSERT_EQ(tavli("train portes --out run --from builtin --shape 800x288x48 --games 8").status, 0);
  const nn::Model parent = nn::builtin_model(Game::kPortes);
  const nn::Model child = nn::load_model(path("run/model.safetensors"));
  EXPECT_EQ(child.provenance.parent, hash_of(parent.network));
  EXPECT_EQ(child.provenance.games, parent.provenance.games + 8);
  const auto rated = [&](const char* model) {
    return tavli("rate portes --ply 0 --json --model", {model}).json()["equity"].get<double>();
  };
  EXPECT_NEAR(rated("run/model.safetensors"), rated("builtin"), 0.01);
}

TEST_F(Training, AFolderGivesItsStartUntilAModelIsShownToBeNoWorse) {
  const std::string start = hash_of(nn::builtin_model(Game::kPortes).network);
  const Ending spoilt = tavli(
      "train portes --out run --from builtin --games 200 --round-games 8 --batch 256 "
      "--learning-rate 0.2 --seed 1");
  ASSERT_EQ(spoilt.status, 0) << spoilt.err;
  EXPECT_THAT(spoilt.out, testing::AllOf(HasSubstr("It is weaker"), HasSubstr("still gives")));
  EXPECT_NE(newest("run"), start);
  EXPECT_EQ(hash("run"), start);
  EXPECT_EQ(hash("run/best.safetensors"), start);
  damage("run/approved.safetensors");
  ASSERT_EQ(tavli("train --out run --resume").status, 0);
  EXPECT_EQ(hash("run"), start);
}

TEST_F(Training, AStrongerModelIsApprovedAndRecommended) {
  ASSERT_EQ(tavli("train portes --out weak --shape 32 --scout 8 --games 1 --seed 1").status, 0);
  ASSERT_EQ(tavli("model weak --use").status, 0);
  const Ending ending = tavli(
      "train portes --out run --from weak --games 4000 --sampled-games 4000 --shape 32 --scout 8 "
      "--batch 256 --seed 1");
  EXPECT_THAT(ending.out, testing::AllOf(HasSubstr("your everyday model"),
                                         HasSubstr("tavli model run/model.safetensors --use")));
  EXPECT_EQ(hash("run"), newest("run"));
}

TEST_F(Training, AShortTrialGrowsWhenItIsGivenANightAndKeepsThatAtOnce) {
  ASSERT_EQ(tavli("train portes --out run --time 200ms --round-games 8 --against random").status,
            0);
  const std::string trial = hash("run");
  EXPECT_THAT(read("run/settings.toml"), HasSubstr("# checkpoint-every = \"5s\""));
  for (const char* words : {"--time +8h --threads 2", ""}) {
    Process process = start(std::string("train --out run --resume ") + words);
    wait_until([&] { return process.errors_so_far().find("training") != std::string::npos; });
    process.signal(SIGKILL);
    EXPECT_EQ(process.finish().status, 128 + SIGKILL);
  }
  EXPECT_THAT(read("run/settings.toml"), testing::AllOf(HasSubstr("# checkpoint-every = \"300s\""),
                                                        testing::Not(HasSubstr("256x128"))));
  EXPECT_EQ(hash("run/start.safetensors"), trial);
}

TEST_F(Training, TheBestModelIsNeverTheUntrainedOneAndIsRepaired) {
  interrupt(small("run", 1'000'000), SIGINT);
  EXPECT_GT(nn::load_model(path("run/best.safetensors")).provenance.games, 0);
  ASSERT_EQ(tavli(kResume, {"--games", "+16"}).status, 0);
  const std::string best = hash("run/best.safetensors");
  damage("run/best.safetensors");
  ASSERT_EQ(tavli(kResume).status, 0);
  EXPECT_EQ(hash("run/best.safetensors"), best);
}

TEST_F(Training, GoesOnFromTheQuickSaveOfASignal) {
  interrupt(small("run", 1'000'000), SIGTERM);
  const std::string saved = newest("run");
  // As if the kill had come before the whole checkpoint was written.
  fs::rename(path("run/checkpoint.previous"), path("run/checkpoint"));
  ASSERT_EQ(tavli(kResume, {"--games", "1"}).status, 0);
  EXPECT_EQ(newest("run"), saved);
  EXPECT_GT(tavli(kResume, {"--games", "+40", "--json"}).lines().back()["loss"], 0);
}

TEST_F(Training, RunsCanBeCompared) {
  ASSERT_EQ(tavli(small("<a>", 40)).status, 0);
  ASSERT_EQ(tavli(small("b", 80) + " --lambda 0.1").status, 0);
  const nlohmann::json answer =
      tavli("compare <a> b --games 20 --seed 5 --html p.html --json").json();
  EXPECT_EQ(answer["runs"][1]["settings"], (nlohmann::json{{"games", "80"}, {"lambda", "0.1"}}));
  EXPECT_EQ(answer["matches"][0]["points_per_game"],
            tavli("match <a> b --games 20 --seed 5 --json").json()["points_per_game"]);
  EXPECT_THAT(read("p.html"), testing::AllOf(HasSubstr("core-hours"), HasSubstr("&lt;a&gt;"),
                                             testing::Not(HasSubstr("<a>"))));
  EXPECT_THAT(tavli("compare <a> b --games 2").out, HasSubstr("Points a game against random"));

  ASSERT_EQ(other({"tar", "xf", data_file("v1/run.tar.xz")}).status, 0);
  EXPECT_THAT(tavli("compare run run --games 2").out, HasSubstr("thousands of games"));
  expect_refusal("compare b run", "is a Portes run");
  expect_refusal("compare b", "2 to 8");
  expect_refusal("compare b nowhere", "not the folder of a training run");
  expect_refusal("compare b b --html p.html", "--force");
}

TEST_F(Training, ReadsAConfigFileAsPeopleSaveIt) {
  write("a.ini",
        as_utf16(
            "# mine\n\n  GAME = Portes \nLearning_Rate=0.002 ; lower\nshape = 8,4\ngames = 99\n"));
  ASSERT_EQ(tavli("train --config a.ini --out run --games 4").status, 0);
  EXPECT_THAT(read("run/settings.toml"),
              testing::AllOf(HasSubstr("learning-rate = \"0.002\""), HasSubstr("\"8x4\""),
                             HasSubstr("games = \"4\"")));
  write("hash.ini", "out = \"o#1\"  # quoted\ngames = 4\nshape = 8\n");
  ASSERT_EQ(tavli("train portes --config hash.ini").status, 0);
  EXPECT_THAT(read("o#1/settings.toml"), HasSubstr("games = \"4\""));
  write("b.ini", "My settings\nlambda = 0.5\n");
  expect_refusal("train portes --out new --config b.ini", "line 1: expected NAME = VALUE");
  write("c.ini", "\nlamda = 0.5\n");
  expect_refusal("train portes --out new --config c.ini", "line 2: there is no setting 'lamda'");
  expect_refusal("train portes --out new --config missing.ini", "missing.ini");
}

TEST_F(Training, ResumesACheckpointOfEachVersionWithItsOwnTargets) {
  for (const auto& [archive, targets] : {std::pair{"v1/run.tar.xz", "\"averaged\""},
                                         {"v2/run.tar.xz", "\"searched\""},
                                         {"v3/run.tar.xz", "\"searched\""}}) {
    std::filesystem::remove_all(path("run"));
    ASSERT_EQ(other({"tar", "xf", data_file(archive)}).status, 0);
    const std::string model = newest("run");
    EXPECT_THAT(tavli("train --out run --resume").out, HasSubstr("is finished"));
    EXPECT_EQ(newest("run"), model);
    const Ending ending = tavli("train --out run --resume --games 12 --json");
    ASSERT_EQ(ending.status, 0) << ending.err;
    EXPECT_EQ(count_lines("run/metrics.jsonl"), 2);
    EXPECT_GT(ending.lines().back()["loss"], 0);
    EXPECT_THAT(read("run/settings.toml"), HasSubstr(targets));
  }
}

#ifdef TAVLI_WITH_MPI

Arguments under_mpirun(const std::string& words, const char* ranks = "2") {
  Arguments command = {
      "mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader", "-n", ranks,
      kTavli};
  for (const std::string_view word : split_words(words)) command.emplace_back(word);
  return command;
}

TEST_F(Training, OnTwoRanksLearnsTheSameAndSurvivesLosingOne) {
  ASSERT_EQ(tavli(small("alone", 600)).status, 0);
  Process launcher(under_mpirun(small("run", 600)), path(""));
  wait_until([&] { return count_lines("run/metrics.jsonl") > 0; });
  const std::string ranks =
      read_file(fmt::format("/proc/{0}/task/{0}/children", launcher.id()), 100);
  ASSERT_EQ(split_words(ranks).size(), 2);
  kill(*to_int(split_words(ranks)[1]), SIGKILL);
  const Ending lost = launcher.finish();
  EXPECT_NE(lost.status, 0);
  EXPECT_THAT(lost.err, HasSubstr("stopped and saved"));

  const Ending resumed = other(under_mpirun(kResume));
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_EQ(hash("run"), hash("alone"));
}

TEST_F(Training, UnderMpirunASignalSavesTheGamesSoFar) {
  for (const int signal : {SIGINT, SIGTERM}) {
    fs::remove_all(path("run"));
    Process launcher(under_mpirun("train portes --out run --from builtin --round-games 8"),
                     path(""));
    wait_until([&] { return launcher.errors_so_far().find("training") != std::string::npos; });
    std::this_thread::sleep_for(std::chrono::seconds(1));
    launcher.signal(signal);
    launcher.finish();
    const Ending resumed = tavli("train --out run --resume --games 1");
    EXPECT_THAT(resumed.out, HasSubstr("is finished"));
    EXPECT_EQ(count_lines("run/metrics.jsonl"), 1);
  }
}

TEST_F(Training, OneRankHasEveryCore) {
  EXPECT_THAT(other(under_mpirun(small("run", 8), "1")).err,
              HasSubstr(fmt::format("on {} threads", usable_cores())));
}

TEST_F(Training, RanksThatCannotReachEachOtherAreRefused) {
  const Ending ending = start(small("run", 8), {}, [] { setenv("PMI_SIZE", "2", 1); }).finish();
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.err, HasSubstr("cannot reach each other"));
}

#endif

}  // namespace
}  // namespace tavli::test
