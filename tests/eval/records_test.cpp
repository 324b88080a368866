#include "engine/support/text.hpp"
#include "eval/analysis/analysis_page.hpp"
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
)";

/// The position at the end of each game, or where and why it stops.
std::string summary_of(std::string_view record, const Rules& rules = {}) {
  std::string text;
  for (const eval::ReadGame& game : eval::read_mat(std::string(record), rules).games) {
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

TEST(MatReader, ReadsEveryDialectAlike) {
  const std::string clean = summary_of(kRecord);
  EXPECT_THAT(clean, testing::StartsWith("Anna K v Boris, 7 turns, portes:bar,"));
  for (const std::string& record :
       {"\ufeff" + edited("\n", "\r\n"), as_utf16(kRecord), edited("\n", "  \n\n"),
        "My best game\n; caf\xe9\n; [Site \"x\"]\n" + std::string(kRecord),
        edited(" Game 1", "GAME 1"), edited("3 point", "0 point"),
        edited("24/18 18/13     ", "24/13"), edited("13/9       63", "13/9 63"),
        edited("8/4 8/4 13/9 13/9", "8/4(2) 13/9(2)"), edited("7/1*", "7/1"), edited("61:", "16:"),
        edited("4) 66:", "4) 66: Cannot Move"), edited("8/7\n", "8/7 ; a good roll\n"),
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
    EXPECT_FALSE(eval::read_mat(head + rows, {}).games[0].fault);
  }
}

TEST(MatReader, NamesTheOptionThatAllowsHitAndRun) {
  const std::string record = "Game 1\nA : 0  B : 0\n 1) 31: 24/21 24/23    22: 6/4*/2* 13/11(2)\n";
  EXPECT_THAT(summary_of(record), testing::AllOf(HasSubstr("line 3"), HasSubstr("--hit-and-run")));
  EXPECT_THAT(summary_of(record, kBackgammon), HasSubstr("2 turns"));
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
  const eval::ReadMatch read = eval::read_mat(text, {});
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
  const std::vector matches = {eval::analyse(
      "<i>.mat", eval::read_mat(record, {}), 1,
      [](Game game) -> const Evaluator& { return *nn::builtin_evaluator(game); }, pool)};
  const std::vector<eval::PlayerSummary> players = matches[0].players();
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
