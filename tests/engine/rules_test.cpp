#include <fstream>

#include <nlohmann/json.hpp>

#include "engine/notation/dice_text.hpp"
#include "engine/rules/invariants.hpp"
#include "engine/rules/plays.hpp"
#include "engine/rules/routes.hpp"
#include "tests/engine/naive_fevga.hpp"
#include "tests/engine/naive_rules.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

/// Sorted, and with any duplicates left in.
std::vector<std::string> results_of(const Rules& rules, const Position& position, Dice dice) {
  std::vector<std::string> results;
  for (const Position& after : legal_plays(rules, position, dice)) {
    const std::optional<Outcome> ending = outcome_of(after);
    results.emplace_back(ending ? std::string(name_of(flipped(*ending)))
                                : format_position(rules.game, after));
  }
  std::ranges::sort(results);
  return results;
}

void expect_worked_cases(std::string_view name, int count) {
  std::ifstream file(data_file(name));
  int cases = 0;
  for (std::string line; std::getline(file, line); ++cases) {
    const auto json = nlohmann::json::parse(line);
    const auto [game, position] = parse_position_text(json["position"].get<std::string>());
    const std::set<std::string> options = json["options"];
    const Rules rules =
        Rules::of(game, options.contains("--" + std::string(description_of(game).option.name)));
    std::vector<std::string> expected = json["results"];
    std::ranges::sort(expected);
    ASSERT_EQ(results_of(rules, position, parse_dice(json["dice"].get<std::string>())), expected)
        << line;
  }
  EXPECT_EQ(cases, count);
}

TEST(Rules, AgreeWithTheWorkedCases) {
  expect_worked_cases("rules-cases.jsonl", 330);
  expect_worked_cases("fevga-cases.jsonl", 151);
}

TEST(Rules, AgreeWithTheNaiveGenerator) {
  Random random(1);
  for (const Rules& rules : kAllRules) {
    for (const Position& position : sample_positions(rules, 3000, 2)) {
      const Dice dice = roll(random);
      const std::set<std::string> naive = rules.game == Game::kFevga
                                              ? NaiveFevga::results(rules, position, dice)
                                              : NaiveGenerator::results(rules, position, dice);
      ASSERT_EQ(results_of(rules, position, dice), std::vector(naive.begin(), naive.end()))
          << format_position(rules.game, position) << ' ' << format_dice(dice);
    }
  }
}

/// The plays of all 21 rolls, so many turns deep.
std::int64_t perft(const Rules& rules, const Position& position, int depth) {
  if (outcome_of(position)) return 1;
  std::int64_t count = 0;
  for (const Dice dice : kRolls) {
    const Plays plays = legal_plays(rules, position, dice);
    if (depth == 1) count += std::ssize(plays);
    for (std::size_t i = 0; depth > 1 && i < plays.size(); ++i) {
      count += perft(rules, plays[i], depth - 1);
    }
  }
  return count;
}

TEST(Rules, PerftCountsArePinned) {
  const Position portes = starting_position(Game::kPortes);
  EXPECT_EQ(perft(kBackgammon, portes, 1), 447);
  EXPECT_EQ(perft(kBackgammon, portes, 2), 202782);
  EXPECT_EQ(perft({Game::kPortes}, portes, 2), 200516);
  EXPECT_EQ(perft({Game::kPlakoto}, starting_position(Game::kPlakoto), 3), 708405);
  const Position pins = position_of("plakoto:6x4,5x4,4p,3x6/21,6x14");
  EXPECT_EQ(perft({Game::kPlakoto}, pins, 2), 4681);
  EXPECT_EQ(perft(Rules::of(Game::kPlakoto, true), pins, 2), 7254);
}

TEST(Routes, LeadToEveryLegalPlayAndNoOther) {
  Random random(8);
  for (const Rules& rules : kAllRules) {
    for (const Position& position : sample_positions(rules, 80, 9)) {
      const Dice dice = roll(random);
      const Plays legal = legal_plays(rules, position, dice);
      const Position wanted = legal[random.below(static_cast<int>(legal.size()))];
      const auto whole =
          play_so_far(rules, position, dice, moves_of(rules, position, dice, wanted));
      ASSERT_TRUE(whole && whole->routes.empty())
          << format_position(rules.game, position) << ' ' << format_dice(dice);
      std::vector<Move> moves;
      PlaySoFar so_far = *play_so_far(rules, position, dice, moves);
      while (!so_far.routes.empty()) {
        const Route route = so_far.routes[random.below(static_cast<int>(so_far.routes.size()))];
        moves.insert(moves.end(), route.begin(), route.end());
        so_far = play_so_far(rules, position, dice, moves).value();
      }
      const Position after = (moves.empty() ? position : so_far.positions.back()).flipped();
      ASSERT_TRUE(
          std::ranges::any_of(legal, [&](const Position& p) { return same_result(p, after); }));
    }
  }
  EXPECT_FALSE(play_so_far({}, starting_position(Game::kPortes), {5, 1}, {{{24, 19}}}));
}

TEST(Rules, TheWidestRollFits) {
  Position position;
  for (Point point = 9; point <= 23; ++point) position.us.add(point);
  position.them.add(1, kCheckers);
  EXPECT_EQ(legal_plays({Game::kPortes}, position, {1, 1}).size(),
            NaiveGenerator::results({Game::kPortes}, position, {1, 1}).size());
}

TEST(AssertionsDeathTest, CatchABrokenPosition) {
  Position position = starting_position(Game::kPortes);
  position.us.add(19);
  EXPECT_DEATH(legal_plays({}, position, {3, 1}), "assertion failed: is_sound");
}

TEST(Invariants, TellTheSoundFromTheBroken) {
  const Position pin = position_of("plakoto:24x13,18p,12/24x12,20,19,7");
  EXPECT_TRUE(is_sound(Game::kPlakoto, pin));
  EXPECT_FALSE(is_sound(Game::kPortes, pin));
  Position loose = pin;
  loose.us.release(18);
  EXPECT_FALSE(is_sound(Game::kPlakoto, loose));
  EXPECT_FALSE(
      is_sound_play(Game::kPlakoto, pin, legal_plays({Game::kPlakoto}, pin, {4, 4})[0], 8));
  EXPECT_FALSE(is_sound(Chances{{0.5F, 0, 0.4F, 0, 0}}));
  EXPECT_FALSE(is_sound(Chances{{1.1F, 0, -0.1F, 0, 0}}));
}

TEST(Position, CountsPipsAndCheckersAboveEveryPoint) {
  for (const Position& position : sample_positions({Game::kPortes}, 200, 3)) {
    for (Point floor = kOff; floor <= kBar; ++floor) {
      int pips = 0;
      int checkers = 0;
      for (Point point = floor + 1; point <= kBar; ++point) {
        pips += position.us.count(point) * (point - floor);
        checkers += position.us.count(point);
      }
      ASSERT_EQ(position.us.pips(floor), pips);
      ASSERT_EQ(position.us.count_above(floor), checkers);
    }
  }
}

TEST(Outcomes, NoneThatIsRuledOutEverHappens) {
  Random random(4);
  for (const Rules& rules : kAllRules) {
    for (Position position : sample_positions(rules, 400, 5)) {
      std::vector<OutcomeSet> claims;
      while (!outcome_of(position)) {
        claims.push_back(possible_outcomes(rules.game, position));
        // The worst and the best dice reach the edges of the bounds.
        const Dice dice = random.chance(0.5)       ? roll(random)
                          : claims.size() % 2 == 0 ? Dice(2, 1)
                                                   : Dice(6, 6);
        const Plays plays = legal_plays(rules, position, dice);
        position = plays[random.below(static_cast<int>(plays.size()))];
      }
      for (Outcome outcome = *outcome_of(position); !claims.empty(); claims.pop_back()) {
        outcome = flipped(outcome);
        ASSERT_TRUE(claims.back()[index_of(outcome)]);
      }
    }
  }
}

TEST(Outcomes, AreRuledOutByCounting) {
  const auto possible = [](std::string_view text) {
    const auto [game, position] = parse_position_text(text);
    std::string names;
    for (const Outcome outcome : kOutcomes) {
      if (possible_outcomes(game, position)[index_of(outcome)]) {
        names.append(name_of(outcome)).append(" ");
      }
    }
    return names;
  };
  EXPECT_EQ(possible("portes"), "win1 win2 lose1 lose2 ");
  EXPECT_EQ(possible("plakoto"), "win1 win2 lose1 lose2 tie ");
  EXPECT_EQ(possible("fevga"), "win1 win2 lose1 lose2 ");
  EXPECT_EQ(possible("fevga:1,offx14/12x15"), "win2 ");
  EXPECT_EQ(possible("portes:24,6x14/6x14,off"), "win1 lose1 lose2 ");
  EXPECT_EQ(possible("portes:1,offx14/12x15"), "win2 ");
  EXPECT_EQ(possible("plakoto:24,6x13,1/24p,12x14"), "win2 tie ");
}

TEST(Dice, ASharedOpeningIsNeverADouble) {
  Random random(6);
  int fresh_doubles = 0;
  for (int i = 0; i < 6000; ++i) {
    ASSERT_FALSE(opening_roll(Opening::kShared, random).is_double());
    fresh_doubles += opening_roll(Opening::kReroll, random).is_double();
  }
  EXPECT_NEAR(fresh_doubles, 1000, 100);
}

}  // namespace
}  // namespace tavli::test
