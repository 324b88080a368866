#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/query.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

using Case = std::pair<std::string, std::string>;

std::string normal_form(std::string_view line) {
  const Query query = parse_query(line);
  return format_position(query.game, query.position) +
         (query.dice ? " " + format_dice(*query.dice) : "");
}

TEST(PositionText, AcceptsEverySpelling) {
  const std::string start = normal_form("portes");
  const std::string race = "portes:3x2,1,offx12/6,offx14";
  for (const auto& [text, expected] : std::vector<Case>{
           {"plakoto", "plakoto:24x15/24x15"},
           {" PLAKOTO 56 ", "plakoto:24x15/24x15 65"},
           {"ΦΕΥΓΑ 55", "fevga:24x15/24x15 55"},
           {"πλακωτό 6-5", "plakoto:24x15/24x15 65"},
           {"ΠΛΑΚΩΤΟ 6,5", "plakoto:24x15/24x15 65"},
           {"πλακωτο\u0301\t6 5", "plakoto:24x15/24x15 65"},
           {"Πόρτες:1,3×2/6", race},
           {"πορτες : OFF * 12 , 1 , 3 X 2 / 6 , off x 14", race},
           {"portes:3(2) 1/6 31", race + " 31"},
           {"πόρτες:3χ2 1 έξω Χ 12/6", race},
           {"portes:μπαρ 13 (5) 6(9) / 3 2", "portes:bar,13x5,6x9/3,2,offx13"},
           {"Position ID: 4HPwATDgc/ABMA Match ID: cIgUAAAAAAAA", start + " 51"},
           {"GNU Backgammon  Position ID: 4HPwATDgc/ABMA 51", start + " 51"},
           {" GNU Backgammon  Position ID: 4HPwATDgc/ABMA\r\n  Match ID   : cIgUAAAAAAAA\r\n "
            "+13-14-15-+  O: a\r\n",
            start + " 51"},
           {"XGID=-b----E-C---eE---c-e----B-:0:0:1:51:0:0:0:0:10\n\nX:A   O:B\nX to play 51",
            start + " 51"},
           {query_in_line("\"portes:3x2,1/6\",31 # a race"), race + " 31"},
           {query_in_line("“portes:3x2,1/6 31” ; a race"), race + " 31"},
           {"portes:3x2, 1/6 3 1", race + " 31"},
           {"portes:3x2,1/6 3, 1", race + " 31"},
           {"portes:3x2,1/ 6, 3, 1", "portes:3x2,1,offx12/6,3,1,offx12"},
           {"portes:3x2,1/6,off x 14 11", race + " 11"},
           {"Plakoto:12,18P,24x13/7,19,20,24x12", "plakoto:24x13,18p,12/24x12,20,19,7"}}) {
    EXPECT_EQ(normal_form(text), expected) << text;
  }
}

TEST(PositionText, NamesEveryFault) {
  for (const auto& [text, cause] : std::vector<Case>{
           {"", "no position"},
           {"gioul", "unknown game"},
           {"fevga:bar,24x14/24x15", "Fevga has no bar"},
           {"fevga:24x14,20p/24x14,8", "Fevga has no pins"},
           {"fevga:24x14,12/24x15", "(the opponent's 24) is shared, which Fevga does not allow"},
           {"portes:24x15", "two sides"},
           {"portes:13x14/6", "14 checkers, not 15"},
           {"portes:6/6x15,5", "16 checkers, not 15"},
           {"portes:6,offx13/6", "14 checkers, not 15"},
           {"portes:6,6/6", "point 6 twice"},
           {"portes:25x15/6", "from 1 to 24"},
           {"portes:6x99999999999/6", "count from 1 to 15"},
           {"portes:6,,5/6", "comma"},
           {"portes:ten/6", "cannot read 'ten'"},
           {"portes:19x15/6", "shared"},
           {"plakoto:19x15/6", "exactly one"},
           {"plakoto:19p,1x14/6p", "exactly one"},
           {"plakoto:19px2,1x13/6", "only a single checker"},
           {"plakoto:18p,1x14/6", "nothing on top"},
           {"portes:19p,1x14/6", "Portes has no pins"},
           {"plakoto:bar,1x14/6", "Plakoto has no bar"},
           {"portes:offx15/6", "already over"},
           {"plakoto:24p,12x14/6x14,1", "already over"},
           {"portes:bar,6x4,5x2,4x2,3x2,2x2,1x2/bar,6x4,5x2,4x2,3x2,2x2,1x2", "neither side"},
           {"portes 71", "from 1 to 6"},
           {"portes 3", "dice"},
           {"portes 311", "dice"},
           {"portes 31 42", "dice"},
           {"portes:3 2/6 2 1", "may be dice or two more points"},
           {std::string(2000, '1'), "limit"}}) {
    EXPECT_THAT([&] { parse_query(text); }, refuses(cause)) << text;
  }
}

TEST(PositionText, TakesTheOpponentInMyNumbersAndAPlayAfterTheDice) {
  EXPECT_EQ(parse_query("plakoto:24x13,18p,12/1x12,5,6,18", Numbering::kMine).position,
            position_of("plakoto:24x13,18p,12/24x12,20,19,7"));
  EXPECT_EQ(parse_query("fevga:24x15/12x14,8", Numbering::kMine).position,
            position_of("fevga:24x15/24x14,20"));
  EXPECT_EQ(parse_query("portes:3/19,20", Numbering::kMine).position, position_of("portes:3/6,5"));
  EXPECT_EQ(parse_query("portes 3-1 8-5, 6-5").play, "8-5, 6-5");
  EXPECT_EQ(parse_query("portes:6 3/6 31 6/3 3/2").play, "6/3 3/2");
}

TEST(PositionText, SurvivesARoundTrip) {
  for (const Rules& rules : kAllRules) {
    for (const Position& position : sample_positions(rules, 500, 1)) {
      ASSERT_EQ(parse_query(format_position(rules.game, position)).position, position);
      ASSERT_EQ(parse_plain_position(format_position(rules.game, position)),
                (GamePosition{rules.game, position}));
    }
  }
}

TEST(Ids, AgreeWithGnubg) {
  // Each pair is one position as GNU Backgammon 1.07 writes it. In the second, O is on roll.
  for (const auto& [xgid, gnubg] : std::vector<Case>{
           {"XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:0:10", "4HPwATDgc/ABMA:cIkKAAAAAAAE"},
           {"-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:2:4:0:7:10", "jM/gDQDYzeAJIA:EQHvAEAAEAAE"},
           {"aa----E-C---eE---c-e----AA:0:0:1:64:4:2:1:5:10", "4HPwAVDgc/ABUA:8AmzACAAIAAE"}}) {
    EXPECT_EQ(normal_form(xgid), normal_form(gnubg));
    EXPECT_EQ(parse_query(xgid).note, parse_query(gnubg).note);
    EXPECT_EQ(format_gnubg_id(parse_query(xgid).position), gnubg.substr(0, 14));
  }
}

TEST(Ids, HonourTheSideOnRollAndSayWhatTheyIgnore) {
  const std::string xgid = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:2:4:0:7:10";
  EXPECT_EQ(normal_form(xgid), "portes:24,15,13x4,8x2,6x2,5x3,4x2/14x2,13x4,8x2,6x5,3x2 63");
  EXPECT_EQ(parse_query(xgid).note, "the ID's cube and score are ignored");
  EXPECT_EQ(parse_query(xgid + " 21").dice, Dice(2, 1));
  EXPECT_EQ(parse_query("4HPwATDgc/ABMA").note, "");
}

TEST(Ids, KeepEveryCheckerInARoundTrip) {
  int with_bar = 0;
  for (const Position& position : sample_positions({Game::kPortes}, 1000, 2)) {
    ASSERT_EQ(parse_query(format_xgid(position, Dice(4, 2))).position, position);
    ASSERT_EQ(parse_query(format_gnubg_id(position)).position, position);
    with_bar += position.us.count(kBar) > 0 && position.them.count(kBar) > 0;
  }
  EXPECT_GT(with_bar, 10);
}

TEST(Ids, ThatAreBadAreRefused) {
  for (const auto& [text, cause] :
       std::vector<Case>{{"4HPwATDgc/ABM", "13 characters"},
                         {"4HPwATDgc/AB!A", "not Base64"},
                         {"//////////////", "more than 15"},
                         {"AAAAAAAAAAAAAA", "already over"},
                         {"4HPwATDgc/ABMA:cIkK", "Match ID"},
                         {"XGID=-b----E-C---eE---c-e----B:0:0:1:52:0:0:0:0:10", "25 characters"},
                         {"XGID=-b----E-C---eE---c-e----C-:0:0:1:52:0:0:0:0:10", "more than 15"},
                         {"XGID=Ab----E-C---eE---c-e----A-:0:0:1:52:0:0:0:0:10", "character 1"},
                         {"XGID=-b----E-C---eE---c-e----B-:0:0:0:52:0:0:0:0:10", "turn"},
                         {"XGID=-b----E-C---eE---c-e----B-:0:0:1:72:0:0:0:0:10", "from 1 to 6"},
                         {"XGID=-b----E-C---eE---c-e----B-:0:0:1", "4 fields"}}) {
    EXPECT_THAT([&] { parse_query(text); }, refuses(cause)) << text;
  }
}

/// The play as we write it, after reading it as typed.
std::string reread(const std::string& line, std::string_view play, bool hit_and_run = false) {
  const Query query = parse_query(line);
  const Rules rules = Rules::of(query.game, hit_and_run);
  return format_play(rules, query.position, *query.dice,
                     parse_play(rules, query.position, *query.dice, play));
}

TEST(PlayText, IsReadAsPeopleTypeIt) {
  EXPECT_EQ(reread("portes 31", "6-5, 8-5"), "8/5 6/5");
  EXPECT_EQ(reread("portes 65", "24/18 18/13"), "24/13");
  EXPECT_EQ(reread("portes 33", "8/5 (2) 6/3(2)"), "8/5(2) 6/3(2)");
  EXPECT_EQ(reread("portes 22", "13/5"), "13/5");
  EXPECT_EQ(reread("portes:bar,6x14/6 31", "6/5 25/22"), "bar/22 6/5");
  EXPECT_EQ(reread("portes:6,3,1/6 64", "6/0 3/Off"), "6/off 3/off");
  EXPECT_EQ(reread("portes:bar,6x14/6x2,5x2 65", ""), "pass");
}

TEST(PlayText, MarksAHitOnThePointBetween) {
  const std::string blot_on_18 = "portes:24,6x14/7,6x14 64";
  EXPECT_EQ(reread(blot_on_18, "24/18/14"), "24/18*/14");
  EXPECT_EQ(reread(blot_on_18, "24/14"), "24/14");
  EXPECT_EQ(reread("portes:24,6x14/7,5x14 64", "24/14"), "24/18*/14");
  EXPECT_EQ(reread("plakoto:24x2,6x13/7,6x14 66", "24/18(2) 18/6"), "24/18* 24/6");
  EXPECT_THAT([] { reread("portes:24,6x14/7,6x13,5 64", "24/14"); }, refuses("two ways"));
}

TEST(PlayText, NamesTheRuleThatIsBroken) {
  for (const auto& [line, play, cause] : std::vector<std::array<std::string, 3>>{
           {"fevga 21", "24/22 24/23", "first checker must pass"},
           {"fevga 66", "24/12", "point 12 is closed"},
           {"fevga:24x10,23,22,21,20,3/24x14,2 51", "24/19 3/2", "from 19 to 24"},
           {"fevga:24x9,14,11,10,9,8,7/24x14,3 62", "14/6", "--shut-in"},
           {"fevga:24x8,12,7,6,5,4,3,1/20,1x14 64", "12/2", "leave the opponent"},
           {"portes 31", "8/5", "the 1 can be played"},
           {"portes 31", "pass", "can be played"},
           {"portes 31", "9/6 6/5", "no checker on 9"},
           {"portes 31", "8/4 6/5", "cannot be played with"},
           {"portes 51", "24/19 6/5", "point 19 is closed"},
           {"portes 31", "5/8 5/6", "does not go forward"},
           {"portes 31", "eight/five", "cannot read"},
           {"portes 61", "6/off 6/5", "every checker home"},
           {"portes:bar,6x14/6 31", "6/3 6/5", "on the bar must enter"},
           {"portes:6,3x2/6 54", "3/off(2)", "higher point"},
           {"portes:8,6x14/20,6x14 31", "8/5*/4", "--hit-and-run"},
           {"portes:24,1x14/12x2,5x13 65", "24/19", "higher one"},
           {"plakoto:24x13,18p,12/24x12,20,19,7 21", "18/16 12/11", "is pinned"},
           {"plakoto:6x4,5x4,4p,3x6/21,6x14 65", "6/off 6/1", "--bear-off-pinned"}}) {
    EXPECT_THAT(([&] { reread(line, play); }), refuses(cause)) << play;
  }
  EXPECT_EQ(reread("portes:8,6x14/20,6x14 31", "8/5*/4", true), "8/5*/4");
}

TEST(PlayText, EveryPlayReadsBackAsItself) {
  Random random(3);
  for (const Rules& rules : kAllRules) {
    for (const Position& position : sample_positions(rules, 600, 4)) {
      const Dice dice = roll(random);
      const Plays plays = legal_plays(rules, position, dice);
      for (std::size_t i = 0; i < plays.size(); i += 1 + plays.size() / 12) {
        const std::string text = format_play(rules, position, dice, plays[i]);
        SCOPED_TRACE(format_position(rules.game, position) + " " + format_dice(dice) + ": " + text);
        ASSERT_TRUE(same_result(parse_play(rules, position, dice, text), plays[i]));
      }
    }
  }
}

}  // namespace
}  // namespace tavli::test
