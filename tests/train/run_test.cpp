#include <sys/resource.h>

#include <csignal>

#include "engine/support/text.hpp"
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
  EXPECT_THAT(ending.err, HasSubstr("against the built-in one"));
  const nlohmann::json last = ending.lines().back();
  EXPECT_EQ(last["games"], 300);
  EXPECT_EQ(last["model"], hash("run"));
  EXPECT_GT(last["measured_games"], 0);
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
  EXPECT_EQ(tavli(kResume).status, 0);
  EXPECT_EQ(fs::last_write_time(path("run/checkpoint")), written);
  EXPECT_EQ(read("run/metrics.jsonl"), metrics);

  expect_refusal(kResume, "--shape was 16x8 and is now 32x8", {"--shape", "32x8"});
  expect_refusal(kResume, "--seed was 3", {"--seed", "4"});
  expect_refusal("train portes --out run --resume", "the game was plakoto");
  const Ending longer = tavli(kResume, {"--games", "80", "--lambda", "0.5", "--json"});
  EXPECT_THAT(longer.err, HasSubstr("--lambda was 0.45 and is now 0.5"));
  EXPECT_EQ(longer.lines().back()["games"], 80);
  EXPECT_THAT(read("run/settings.toml"), HasSubstr("lambda = \"0.5\""));
  const std::string time = fmt::format("{}s", longer.lines().back()["seconds"].get<double>() + 0.2);
  EXPECT_GT(tavli(kResume, {"--time", time, "--json"}).lines().at(0)["games"], 80);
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
  fs::create_symlink("/dev/full", path("run/checkpoint.next.part.part"));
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
  EXPECT_EQ(hash("run"), good);
  EXPECT_EQ(tavli(kResume, {"--games", "80"}).status, 0);
}

TEST_F(Training, GoesOnFromAModelIntoAWiderOne) {
  ASSERT_EQ(tavli("train portes --out run --from builtin --shape 600x160x48 --games 8").status, 0);
  const nn::Model parent = nn::builtin_model(Game::kPortes);
  const nn::Model child = nn::load_model(path("run"));
  EXPECT_EQ(child.provenance.parent, hash_of(parent.network));
  EXPECT_EQ(child.provenance.games, parent.provenance.games + 8);
  EXPECT_NEAR(tavli("rate portes --model run --ply 0 --json").json()["equity"].get<double>(),
              tavli("rate portes --ply 0 --json").json()["equity"].get<double>(), 0.005);
}

TEST_F(Training, FitsTheShapeToTheTimeUnlessItIsGiven) {
  for (const auto& [out, options, shape] : {std::tuple("short", "--time 9m", "256x128"),
                                            {"long", "--time 10m", "384x128x32"},
                                            {"given", "--time 9m --shape 64x16", "64x16"}}) {
    const Ending ending = tavli(fmt::format(
        "train portes --out {} {} --games 2 --threads 2 --against random", out, options));
    ASSERT_EQ(ending.status, 0) << ending.err;
    EXPECT_EQ(nn::format_widths(nn::load_model(path(out)).network.shape().hidden), shape);
  }
}

TEST_F(Training, ReadsAConfigFileAsPeopleSaveIt) {
  write("a.ini",
        as_utf16(
            "# mine\n\n  GAME = Portes \nLearning_Rate=0.002 ; lower\nshape = 8,4\ngames = 99\n"));
  ASSERT_EQ(tavli("train --config a.ini --out run --games 4").status, 0);
  EXPECT_THAT(read("run/settings.toml"),
              testing::AllOf(HasSubstr("learning-rate = \"0.002\""), HasSubstr("\"8x4\""),
                             HasSubstr("games = \"4\"")));
  write("b.ini", "My settings\nlambda = 0.5\n");
  expect_refusal("train portes --out new --config b.ini", "line 1: expected NAME = VALUE");
  write("c.ini", "\nlamda = 0.5\n");
  expect_refusal("train portes --out new --config c.ini", "line 2: there is no setting 'lamda'");
  expect_refusal("train portes --out new --config missing.ini", "missing.ini");
}

TEST_F(Training, ResumesACheckpointOfEachVersionWithItsOwnTargets) {
  for (const auto& [archive, targets] :
       {std::pair{"v1/run.tar.xz", "\"averaged\""}, {"v2/run.tar.xz", "\"searched\""}}) {
    std::filesystem::remove_all(path("run"));
    ASSERT_EQ(other({"tar", "xf", data_file(archive)}).status, 0);
    const Ending ending = tavli("train --out run --resume --games 12 --json");
    ASSERT_EQ(ending.status, 0) << ending.err;
    EXPECT_EQ(count_lines("run/metrics.jsonl"), 2);
    EXPECT_GT(ending.lines().back()["loss"], 0);
    EXPECT_THAT(read("run/settings.toml"), HasSubstr(targets));
  }
}

#ifdef TAVLI_WITH_MPI

Arguments under_mpirun(const std::string& words) {
  Arguments command = {
      "mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader", "-n", "2",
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

#endif

}  // namespace
}  // namespace tavli::test
