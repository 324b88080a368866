#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/support/text.hpp"
#include "eval/analysis/analysis_page.hpp"
#include "eval/analysis/totals.hpp"
#include "eval/html/markup.hpp"
#include "eval/records/mat_writer.hpp"
#include "nn/files/model_source.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kRecord = R"( 3 point match

 Game 1
 Anna K : 0                      Boris : 0
  1)                             31: 8/5 6/5
  2) 65: 24/18 18/13             61: 13/7 8/7
  3) 44: 8/4 8/4 13/9 13/9       63: 7/1* 13/10
  4) 66:                         21: 6/4 6/5
      Resigns
)";

const Evaluator& builtin(Game game) {
  return *nn::builtin_evaluator(game);
}

/// The position at the end of each game, or where and why it stops.
std::string summary_of(std::string_view record, const eval::ReadingOptions& options = {}) {
  std::string text;
  for (const eval::ReadGame& game : eval::read_record(std::string(record), options).games) {
    text +=
        fmt::format("{} v {}, {} turns, ", game.names[0], game.names[1], game.record.turns.size());
    for (const auto& [line, message] : game.problems()) {
      text += fmt::format("line {}: {}; ", line, message);
    }
    text += format_position(game.record.rules.game, game.record.position());
  }
  return text;
}

std::string edited(std::string_view from, std::string_view to) {
  EXPECT_THAT(kRecord, HasSubstr(std::string(from)));
  return replace_all(std::string(kRecord), from, to);
}

std::string collapsed(std::string_view gap) {
  std::string text(kRecord);
  while (text.find("   ") != std::string::npos) text = replace_all(text, "   ", "  ");
  return replace_all(text, "  ", gap);
}

TEST(MatReader, ReadsEveryDialectAlike) {
  const std::string clean = summary_of(kRecord);
  EXPECT_THAT(clean, testing::StartsWith("Anna K v Boris, 7 turns, portes:bar,"));
  for (const std::string& record :
       {"\ufeff" + edited("\n", "\r\n"),
        as_utf16(kRecord),
        edited("\n", "  \n\n"),
        "My best game\n; caf\xe9\n; [Site \"x\"]\n" + std::string(kRecord),
        edited(" Game 1", "GAME 1"),
        collapsed(" "),
        collapsed("\t"),
        edited("Resigns", "5) Resign normal  Accepts"),
        edited("Resigns", "5)   Resigned Match"),
        edited("6/5\n      Resigns", "6/5 Resign"),
        edited("  3) 44", " Resigns  Rejects\n  3) 44"),
        edited("3 point", "0 point"),
        edited("24/18 18/13     ", "24/13"),
        edited("13/9       63", "13/9 63"),
        edited("8/4 8/4 13/9 13/9", "8/4(2) 13/9(2)"),
        edited("7/1*", "7/1"),
        edited("61:", "16:"),
        edited("4) 66:", "4) 66: Cannot Move"),
        edited("8/7\n", "8/7 ; a good roll\n"),
        edited("  3) 44: 8/4 8/4 13/9 13/9       63",
               "  3) 44: 8/4 8/4 13/9 13/9  Doubles => 2\n 4) Takes 63"),
        std::string(kRecord) + "  5) 32: ????     Wins 4016 point\n  6)\n",
        std::string(kRecord) +
            "  5) 32:\n      Losses 3 point\n   Wins 3 points and the match\nThanks!"}) {
    EXPECT_EQ(summary_of(record), clean) << record;
  }
}

TEST(MatReader, NamesTheLineOfAFaultAndGoesOnWithTheNextGame) {
  const std::string next = edited("Game 1", "Game 2");
  for (const auto& [record, cause] : std::vector<std::pair<std::string, std::string>>{
           {edited("8/7\n", "8/6\n"), "2 turns, line 6: 61: '13/7 8/6' is not legal"},
           {edited("7/1* 13/10", "7/1* 6/3 6/2"), "line 7"},
           {edited("24/18 18/13", "           "), "line 6: the roll 65 has no play"},
           {edited("61: 13/7 8/7", ""), "line 7: 'Anna K' rolls twice"},
           {edited("61:", "71:"), "from 1 to 6"},
           {edited("  3) ", "  what? "), "line 7: cannot read"},
           {edited("13/7 8/7", "Illegal play (1;2;)"),
            "2 turns, line 6: the table let an illegal play"}}) {
    const std::string text = summary_of(record + next);
    EXPECT_THAT(text, HasSubstr(cause));
    EXPECT_THAT(text, testing::EndsWith(summary_of(kRecord)));
  }
  EXPECT_THAT(summary_of("; [Variation \"NackGammon\"]\n" + next),
              HasSubstr("does not play 'NackGammon'"));
  EXPECT_THAT([] { summary_of("a shopping list\n"); }, refuses("no game"));
}

TEST(MatReader, RemarksOnSlipsThatWereLetStand) {
  const std::string head = "Game 1\nA : 0  B : 0\n";
  for (const auto& [rows, remark] :
       {std::pair("1) 31: Cannot Move  42: 8/4 6/4\n",
                  "2 turns, line 3: the table let a pass stand"),
        {"1) 65: 24/13  65: 24/13\n2) 21: 13/10  65: 24/13\n3) 66: 24/13  Wins 1 point\n",
         "4 turns, line 5: a resignation"}}) {
    EXPECT_THAT(summary_of(head + rows), HasSubstr(remark));
    EXPECT_FALSE(eval::read_record(head + rows, {}).games[0].fault);
  }
}

TEST(MatReader, NamesTheOptionThatAllowsHitAndRun) {
  const std::string record = "Game 1\nA : 0  B : 0\n 1) 31: 24/21 24/23    22: 6/4*/2* 13/11(2)\n";
  const auto banned = testing::AllOf(HasSubstr("1 turns"), HasSubstr("--hit-and-run"));
  EXPECT_THAT(summary_of(record, {.ban = true}), banned);
  EXPECT_THAT(summary_of(record, {.game = Game::kPortes}), banned);
  EXPECT_THAT(summary_of("; [Variation \"Portes\"]\n" + record), banned);
  EXPECT_THAT(summary_of(record), HasSubstr("2 turns"));
  EXPECT_THAT(summary_of("; [Variation \"Backgammon\"]\n" + record), HasSubstr("2 turns"));
}

TEST(MatReader, SaysWhatAPersonNeedsToKnow) {
  const std::string head = "Game 1\nA : 0  B : 0\n";
  for (const auto& [record, words] : std::vector<std::pair<std::string, std::string>>{
           {edited("      Resigns\n", ""),
            "7 turns, line 8: the record stops before the game has ended"},
           {head + "1) 31: 8/5 6/5  42: 8/4", "1 turns, line 3: the record stops in the middle"},
           {head + "1) 31: 8/5 6/5  42: 8/4\n Wins 1 point", "1 turns, line 3: a resignation cuts"},
           {head + "1) 31: 8/5 6/5  42: 8/1\n Wins 1 point", "is not legal"},
           {head + "1) 21: 24/22 24/23  65: 24/19 24/18\n", "add --game plakoto"},
           {head + "1) 55: 24/9 24/19  66: 24/18\n", "add --game fevga"},
           {head + "; Set Pos=-b----E-C---eE---c-da---B-/0\n1) 31: 24/20\nWins 1 point",
            "1 turns, portes:bar,"},
           {head + "; Set Pos=-b---AD-C---eE---c-e----B-/0\n1)             31: 24/20\nWins 1 point",
            "1 turns, portes:bar,"},
           {head + "; Set Pos=-b----E/0\n1) 31: 24/20", "line 3: cannot read"},
           {edited("Anna K", "#1"), "#1 v Boris, 7 turns, portes"},
           {edited("Anna K", "\xc7\xf1\xe1"), "line 4: a name is not UTF-8"}}) {
    EXPECT_THAT(summary_of(record), HasSubstr(words));
  }
  EXPECT_THAT(summary_of(edited("Anna K", "\xc7\xf1\xe1"), {.encoding = "cp1253"}),
              HasSubstr("Ηρα v Boris, 7 turns, portes"));
  EXPECT_TRUE(eval::read_record(edited("Resigns", "Wins 2 points"), {}).stops_short);
  EXPECT_FALSE(eval::read_record(edited("Resigns", "Wins 4 points"), {}).stops_short);
}

TEST(SgfReader, ReadsWhatTheMatReaderDoes) {
  const std::string sgf =
      "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Anna K]PB[Boris]RE[B+1R]C[a \\] (b]\n"
      ";B[31qtst];W[65xrrm];B[61lrqr];W[44hdhdmimi];B[double];W[take]\n"
      "(;B[63rxlo];W[66];B[21sust])(;B[63lrlo]))";
  EXPECT_EQ(summary_of(sgf), summary_of(kRecord));
  EXPECT_EQ(eval::read_record(sgf + sgf, {}).cube_actions, 4);
  EXPECT_THAT(summary_of(sgf.substr(0, sgf.find("mimi"))),
              HasSubstr("3 turns, line 2: the record stops"));
  EXPECT_THAT(summary_of("(;GM[6]RE[W+1];PL[B]AE[a:y]AW[f][y]AB[s][s][w];B[21sust])"),
              HasSubstr("1 turns, portes:bar,6,offx13/5,4,2,offx12"));
  EXPECT_THAT([] { summary_of("(;GM[1];B[dd])"); }, refuses("another game"));
}

TEST(Analysis, LeavesDoublesOutOfTheLuckOfASharedOpening) {
  ThreadPool pool(1);
  for (const bool shared : {true, false}) {
    double sum = 0;
    for (const Dice dice : kRolls) {
      if (shared && dice.is_double()) continue;
      const Position start = starting_position(Game::kPortes);
      const std::string record =
          fmt::format("1) {}: {}", format_dice(dice),
                      format_play({}, start, dice, legal_plays({}, start, dice)[0]));
      sum += dice.ways() *
             eval::analyse("", eval::read_record(record, {.ban = !shared}), 0, "", builtin, pool)
                 .games[0]
                 .turns[0]
                 .luck;
    }
    EXPECT_NEAR(sum, 0, 1e-4);
  }
}

TEST(MatWriter, WritesWhatTheReaderReadsBack) {
  Random random(1);
  eval::MatchRecord match{{"a: 1; \"b\"", "Γιώργος"}, 0, {}};
  for (int i = 0; i < 120; ++i) {
    eval::GameRecord& game =
        match.games.emplace_back(eval::GameRecord{kAllRules[i % kAllRules.size()], {}});
    for (eval::Seat seat = random.below(2); !game.outcome(); seat ^= 1) {
      const Dice dice = roll(random);
      const Plays plays = legal_plays(game.rules, game.position(), dice);
      game.turns.push_back(
          {seat, game.position(), dice, plays[random.below(static_cast<int>(plays.size()))]});
    }
  }
  const std::string text = write_mat(match);
  EXPECT_THAT(text, HasSubstr("; [Result \"tie\"]"));
  const eval::ReadMatch read = eval::read_record(text, {});
  ASSERT_EQ(read.games.size(), match.games.size());
  for (std::size_t i = 0; i < match.games.size(); ++i) {
    const eval::ReadGame& game = read.games[i];
    ASSERT_FALSE(game.fault) << game.fault->message;
    EXPECT_EQ(game.names[1], match.names[1]);
    EXPECT_EQ(game.record.rules, match.games[i].rules);
    EXPECT_EQ(game.record.turns.size(), match.games[i].turns.size());
    EXPECT_EQ(game.record.outcome(), match.games[i].outcome());
  }
}

TEST(Markup, KeepsTextAsText) {
  EXPECT_EQ(escape_markup("<a href=\"x\">&"), "&lt;a href=&quot;x&quot;&gt;&amp;");
}

TEST(Analysis, BlamesTheRightPlayerAndKeepsNamesAsText) {
  const std::string record =
      "Game 1\n<b>&A : 0   B : 0\n 1)                 42: 8/4 6/4\n 2) 31: 6/3 6/5\n";
  ThreadPool pool(2);
  const std::vector matches = {
      eval::analyse("<i>.mat", eval::read_record(record, {}), 1, "", builtin, pool)};
  const std::vector<eval::PlayerTotals> players = eval::Totals(matches[0]).players();
  EXPECT_EQ(players[0].blunders, 1);
  EXPECT_NEAR(players[0].performance_rating(), 500 * 0.25, 40);
  EXPECT_GT(players[0].luck, 0.03);
  EXPECT_EQ(players[1].equity_lost, 0);
  const std::string page = eval::analysis_page(matches);
  EXPECT_THAT(page, HasSubstr("&lt;b&gt;&amp;A (white) played 31 as 6/5 6/3. Better: 8/5 6/5."));
  EXPECT_THAT(page, testing::Not(HasSubstr("<i>")));
}

}  // namespace
}  // namespace tavli::test
