#include <regex>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/rules/plays.hpp"
#include "engine/support/text.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/program.hpp"

namespace tavli::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Ubgi = ProgramTest;

std::string mock(std::string_view fault, std::string_view settings = "") {
  return fmt::format("exec:{} {} mock {},name=Mock{}",
                     shell_word(data_file("mock-engine").string()), fault, shell_word(kTavli),
                     settings);
}

TEST_F(Ubgi, TheEngineGreetsAndAnswersAsTheProtocolSays) {
  const std::string key =
      R"(key [a-z_.]+ (int (\*|[0-9]+\.\.[0-9]+) [0-9]+|bool (true|false)|enum [a-z|]+ [a-z]+|string \* [^ ]+)( !)? [^\n]+\n)";
  EXPECT_TRUE(std::regex_match(
      tavli("engine", {}, "ubgi\n").out,
      std::regex("id name tavli [^\n]+\nid author [^\n]+\nproto 0.2\n(" + key + ")+ubgiok\n")));
  const std::vector<std::pair<std::string, std::string>> dialogue = {
      {"set game.variant backgammon\nset engine.ply 1\nisready", "readyok"},
      {"get engine.ply", "value engine.ply 1"},
      {"set engine.ply 0", "error bad_value"},
      {"set engine.colour red", "error unsupported"},
      {"set game.variant nackgammon", "error unsupported"},
      {"setoption name Ply value 1", "error bad_command"},
      {"newgame\ngo", "error bad_state"},
      {"position gnubgid 4HPwATDgc/ABMA\ngo", "error bad_state"},
      {"dice 6 5\ngo", "bestmove 24/18 18/13"},
      {"go cube", "error unsupported"},
      {"go role chequer", "error bad_command"},
      {"position xgid nonsense", "error bad_value"},
      {"go", "error bad_state"},
      {"position tavli portes:6,offx14/23x2,22,6x12\ndice 4 3\ngo chequer", "bestmove 6/3 3/off"},
      {"set tavli.hit_and_run false\ngo", "bestmove 6/3"},
      {"position tavli portes:bar,6x14/6x2,5x2\ndice 6 5\ngo", "bestmove pass"}};
  std::string input;
  for (const auto& [question, answer] : dialogue) input += question + '\n';
  const std::string out = tavli("engine", {}, input + "quit\nisready\n").out;
  const std::vector<std::string_view> lines = split(trim(out), '\n');
  ASSERT_EQ(lines.size(), dialogue.size()) << out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string& expected = dialogue[i].second;
    EXPECT_EQ(expected.starts_with("error") ? lines[i].substr(0, expected.size()) : lines[i],
              expected);
  }
}

/// Whether the words are one move for each die, playable in that order, and make a legal play.
template <class Turn>
bool is_playable(Turn turn, std::span<const std::string_view> words, std::vector<int> dice,
                 const Plays& legal) {
  if (words.empty()) {
    const bool more = !turn.game_over() &&
                      std::ranges::any_of(dice, [&](int die) { return turn.sources(die).any(); });
    return !more && std::ranges::any_of(legal, [&](const Position& p) {
      return same_result(p, turn.position().flipped());
    });
  }
  for (std::size_t i = 0; i < dice.size(); ++i) {
    for (const Point from : turn.sources(dice[i])) {
      if (words[0] != format_point(from) + "/" + format_point(destination(from, dice[i]))) continue;
      Turn next = turn;
      next.move(from, dice[i]);
      std::vector<int> rest = dice;
      rest.erase(rest.begin() + i);
      if (is_playable(next, words.subspan(1), rest, legal)) return true;
    }
  }
  return false;
}

TEST_F(Ubgi, EveryReplyHasOneMoveADieInAPlayableOrder) {
  const std::vector<Position> positions = sample_positions(kBackgammon, 1500, 7);
  const auto dice_of = [](std::size_t i) { return kRolls[i % kRollCount]; };
  std::string input = "set engine.ply 1\n";
  for (std::size_t i = 0; i < positions.size(); ++i) {
    input += fmt::format("position gnubgid {}\ndice {} {}\ngo\n", format_gnubg_id(positions[i]),
                         dice_of(i).low(), dice_of(i).high());
  }
  const std::string out = tavli("engine", {}, input).out;
  const std::vector<std::string_view> lines = split(trim(out), '\n');
  ASSERT_EQ(lines.size(), positions.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Dice dice = dice_of(i);
    std::vector<std::string_view> words = split_words(lines[i]);
    std::erase(words, "pass");
    ASSERT_TRUE(is_playable(
        Portes::Turn(positions[i], true), std::span(words).subspan(1),
        dice.is_double() ? std::vector(4, dice.high()) : std::vector{dice.high(), dice.low()},
        legal_plays(kBackgammon, positions[i], dice)))
        << format_position(Game::kPortes, positions[i]) << ' ' << format_dice(dice) << ": "
        << lines[i];
  }
}

TEST_F(Ubgi, OurEnginePlaysAsItIsSetUpUnlessAPlyIsAsked) {
  const std::string engine = "exec:" + shell_word(kTavli) + " engine --ply 1";
  const auto gap = [&](const std::string& options, const std::string& player) {
    return tavli("match --game all --games 6 --json " + options, {player})
        .json()["points_per_game"]
        .get<double>();
  };
  EXPECT_EQ(gap("builtin,ply=1", engine), 0);
  EXPECT_EQ(gap("builtin --hit-and-run --bear-off-pinned --shut-in", engine + ",ply=0"), 0);
  EXPECT_NE(gap("builtin --seed 1", engine), 0);
  EXPECT_EQ(tavli("match random --games 2 --game portes", {engine + ",movetime=2ms"}).status, 0);
}

TEST_F(Ubgi, AStrictBackgammonEngineIsAskedOnlyWhatItKnows) {
  write("race.txt", "portes:9,5,offx13/8,6,offx13\n");
  const std::string command =
      "match builtin --hit-and-run --positions race.txt --games 2 --seed 1 --json";
  EXPECT_EQ(tavli(command + " --out out --log-engines --threads 1", {mock("none", ",ply=1")})
                .json()["games"],
            2);
  const std::string log =
      read_file(*std::filesystem::directory_iterator(path("out/logs")), 1 << 20);
  EXPECT_THAT(log, testing::AllOf(HasSubstr("> set engine.ply 2\n> isready\n"),
                                  HasSubstr("> go\n< info nodes 1\n< bestmove")));
  EXPECT_GT(tavli(command, {mock("slow", ",movetime=1ms")}).json()["overruns"][1], 0);
  expect_refusal("match builtin", "add --hit-and-run", {mock("none")});
  expect_refusal("match builtin --game fevga --hit-and-run", "plays only Portes", {mock("none")});
  expect_refusal(command, "from 0 to 2", {mock("none", ",ply=3")});
  expect_refusal(command, "cannot play to a time", {mock("none", ",movetime=1s")});
}

TEST_F(Ubgi, AStoredCommandIsNamedFirstAndMustBeTheSameEngine) {
  std::filesystem::copy(data_file("v1/portes.safetensors"), path("m.safetensors"));
  write("run", fmt::format("#!/bin/sh\necho >>ran\nexec {} engine --ply 0 --model m.safetensors\n",
                           shell_word(kTavli)));
  std::filesystem::permissions(path("run"), std::filesystem::perms::owner_all);
  ASSERT_EQ(tavli("match random exec:./run --games 2 --seed 1 --out out").status, 0);
  const std::size_t runs = count_lines("ran");
  EXPECT_EQ(tavli("match --out out --resume").status, 0);
  EXPECT_EQ(tavli("match --merge out --out merged").status, 0);
  EXPECT_EQ(count_lines("ran"), runs);
  const Ending more = start("match --out . --resume --games 4", {}, [] {
                        std::filesystem::current_path("out");
                      }).finish();
  EXPECT_EQ(more.status, 0);
  EXPECT_THAT(more.err, HasSubstr("running the command that '.' has for player 2: ./run"));
  write("m.safetensors", read_file(data_file("v1/portes-features2.safetensors"), 1 << 20));
  expect_refusal("match random exec:./run --out out --resume --games 6", "has been replaced");
}

TEST_F(Ubgi, AFaultyEngineIsNamedAndLeavesNothingBehind) {
  for (const auto& [fault, cause] : {std::pair("exit", "exited with status 3"),
                                     {"silent", "gave no answer"},
                                     {"flood", "gave no answer"},
                                     {"uci", "not UBGI"},
                                     {"old", "does not speak UBGI 0.2"},
                                     {"refuse", "no such game"},
                                     {"illegal", "illegal play '24/1'"},
                                     {"lazy", "illegal play 'pass'"}}) {
    SCOPED_TRACE(fault);
    const Ending ending = tavli(
        "match builtin --game portes --hit-and-run --timeout 1s --seed 1 --json", {mock(fault)});
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.err,
                testing::AllOf(HasSubstr("'Mock'"), HasSubstr(cause), HasSubstr("at portes:")));
    EXPECT_EQ(ending.lines().at(0)["games"], 0);
    EXPECT_EQ(ending.lines().at(0)["fault"]["player"], "Mock");
  }
  const std::string ids = read("mock.ids");
  EXPECT_GE(split_words(ids).size(), 9);
  for (const std::string_view id : split_words(ids)) {
    // A dead process that nobody has reaped yet has no executable.
    wait_until([&] { return !std::filesystem::exists(fmt::format("/proc/{}/exe", id)); });
  }
}

TEST_F(Ubgi, WithForfeitsAFaultyEngineLosesDoubleAndIsStartedAgain) {
  const json answer =
      tavli("match builtin --hit-and-run --games 4 --seed 1 --on-fault forfeit --out out --json",
            {mock("exit")})
          .json();
  EXPECT_EQ(answer["points_per_game"], 2);
  EXPECT_EQ(answer["faults"], json({0, 4}));
  EXPECT_EQ(tavli("analyse out/games/1-000001-portes.mat --json").json()["problems"],
            json::array());
}

}  // namespace
}  // namespace tavli::test
