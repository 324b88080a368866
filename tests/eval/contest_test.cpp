#include "eval/contest/contest.hpp"

#include <map>
#include <set>

#include "engine/support/statistics.hpp"
#include "eval/players/child_process.hpp"
#include "eval/records/match_state.hpp"
#include "nn/files/model_source.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

eval::Entrant entrant_of(std::string_view text) {
  return eval::parse_entrant(text, {nn::open_evaluators});
}

eval::Terms terms_of(std::vector<Game> games, std::int64_t count) {
  eval::Terms terms;
  terms.games = std::move(games);
  terms.count = count;
  return terms;
}

struct Played {
  eval::Score score;
  std::vector<eval::MatchRecord> records;
};

Played play_out(const eval::Terms& terms, std::string_view first, std::string_view second,
                bool luck = false) {
  eval::Contest contest(terms, {entrant_of(first), entrant_of(second)},
                        luck ? nn::open_evaluators("builtin") : eval::Evaluators());
  ThreadPool pool(1);
  Played played;
  EXPECT_FALSE(contest.run(pool, [&](eval::PairId, const eval::PlayedPair& pair) {
    played.records.insert(played.records.end(), pair.records.begin(), pair.records.end());
    return true;
  }));
  played.score = contest.board().scores().front();
  return played;
}

TEST(Contest, APairHasTheSameDiceWithTheSidesSwapped) {
  const Played played =
      play_out(terms_of({Game::kPortes, Game::kPlakoto}, 8), "heuristic", "random");
  ASSERT_EQ(played.records.size(), 4);
  for (std::size_t pair = 0; pair < 4; ++pair) {
    const eval::GameRecord& first = played.records[pair].games[0];
    const eval::GameRecord& second = played.records[pair].games[1];
    EXPECT_EQ(first.rules.game, kGames[pair % 2]);
    for (std::size_t i = 0; i < std::min(first.turns.size(), second.turns.size()); ++i) {
      ASSERT_EQ(first.turns[i].dice, second.turns[i].dice);
      ASSERT_NE(first.turns[i].seat, second.turns[i].seat);
    }
  }
}

TEST(Contest, RanksTheStockPlayers) {
  for (const Game game : kGames) {
    EXPECT_GT(play_out(terms_of({game}, 100), "heuristic", "random").score.points.mean(), 1);
    EXPECT_GT(play_out(terms_of({game}, 100), "builtin", "heuristic").score.points.mean(), 0.2);
    EXPECT_EQ(play_out(terms_of({game}, 10), "builtin", "builtin", true).score.points.mean(), 0);
  }
}

TEST(Contest, TakingOutLuckSharpens) {
  const eval::Score score =
      play_out(terms_of({Game::kPortes}, 200), "builtin", "heuristic", true).score;
  const eval::Estimate plain = score.plain_points.estimate();
  EXPECT_LT(score.points.estimate().error, plain.error * 0.6);
}

/// The exact points of the side on roll, if the players choose at 0 ply and neither can be stuck.
double exact_points(const Position& position, const std::array<eval::Player*, 2>& players, int turn,
                    std::map<std::pair<std::uint64_t, int>, double>& known) {
  if (const std::optional<Outcome> outcome = outcome_of(position)) return points_of(*outcome);
  const auto [points, is_new] = known.try_emplace({position.hash(), turn});
  for (int roll = 0; is_new && roll < kRollCount; ++roll) {
    const Position after = players[turn]->choose(position, kRolls[roll]);
    points->second -= kRolls[roll].ways() / 36.0 * exact_points(after, players, 1 - turn, known);
  }
  return points->second;
}

TEST(Contest, TakingOutLuckAddsNoBias) {
  // A race that is short enough to work out.
  const Position start = position_of("portes:10,8,3,offx12/11,7,2,offx12");
  eval::Terms terms = terms_of({Game::kPortes}, 12'000);
  terms.positions = {{Game::kPortes, start}};
  const std::vector entrants = {entrant_of("builtin"), entrant_of("heuristic")};
  const std::array players = {entrants[0].make_player(), entrants[1].make_player()};
  for (const auto& player : players) player->begin_game({}, kPoints, Random(0));

  // Each game of a pair on its own, since in their sum a bias could cancel out.
  std::array<RunningMean, 2> points;
  ThreadPool pool(1);
  eval::Contest(terms, entrants, {nn::builtin_evaluator(Game::kPortes)})
      .run(pool, [&](eval::PairId, const eval::PlayedPair& pair) {
        for (const int i : {0, 1}) {
          points[i].add(points_of(pair.result.games[i].outcome) - pair.result.games[i].luck);
        }
        return true;
      });
  std::map<std::pair<std::uint64_t, int>, double> known;
  for (const int starter : {0, 1}) {
    const double truth = exact_points(start, {players[0].get(), players[1].get()}, starter, known);
    EXPECT_LT(points[starter].standard_error(), 0.0015);
    EXPECT_NEAR(points[starter].mean(), starter == 0 ? truth : -truth, 0.005);
  }
}

TEST(Contest, GivesTheSameScoreOnAnyNumberOfThreads) {
  const auto points_on = [](int threads) {
    eval::Contest contest(terms_of({Game::kPortes, Game::kPlakoto}, 16),
                          {entrant_of("builtin"), entrant_of("heuristic")},
                          nn::open_evaluators("builtin"));
    ThreadPool pool(threads);
    contest.run(pool, [](eval::PairId, const eval::PlayedPair&) { return true; });
    return contest.board().scores().front().points.mean();
  };
  EXPECT_EQ(points_on(4), points_on(1));
}

TEST(Contest, MatchesFollowTheRules) {
  eval::Terms terms = terms_of({Game::kPortes, Game::kPlakoto, Game::kFevga}, 81);
  terms.match_length = 5;
  const Played played = play_out(terms, "random", "random");
  EXPECT_EQ(played.score.matches_won[0] + played.score.matches_won[1], 81);
  EXPECT_GT(played.score.count(Outcome::kTie), 0);
  for (const eval::MatchRecord& match : played.records) {
    std::array<int, 2> points{};
    for (std::size_t i = 0; i < match.games.size(); ++i) {
      const int won = points_of(*match.games[i].outcome());
      points[won < 0] += std::abs(won);
      ASSERT_EQ(std::ranges::max(points) >= 5, i + 1 == match.games.size());
      if (i + 1 == match.games.size()) break;
      const eval::GameRecord& next = match.games[i + 1];
      ASSERT_EQ(next.rules.game == match.games[i].rules.game, won == 0);
      ASSERT_TRUE(won == 0 || next.turns[0].seat == (won < 0));
    }
  }
}

TEST(Contest, MatchLuckSharpensTheShareWon) {
  eval::Terms terms = terms_of({Game::kPortes}, 60);
  terms.match_length = 2;
  terms.for_match = true;
  const auto lead = [&](bool luck) {
    return play_out(terms, "builtin,for=match", "heuristic", luck).score.match_lead.estimate();
  };
  const eval::Estimate plain = lead(false);
  const eval::Estimate adjusted = lead(true);
  EXPECT_LT(adjusted.error, 0.8 * plain.error);
  EXPECT_NEAR(adjusted.value, plain.value, 3 * plain.error);
}

TEST(Contest, OnlyAnOpeningThrowCanBeShared) {
  const Rules table{.opening = Opening::kShared};
  eval::MatchState state;
  EXPECT_EQ(state.next_rules(table, kGames).opening, Opening::kShared);
  state.add(Outcome::kWin1);
  EXPECT_EQ(state.next_rules(table, kGames).opening, Opening::kReroll);
  state.add(Outcome::kTie);
  EXPECT_EQ(state.next_rules(table, kGames), table.for_game(Game::kPlakoto));
}

TEST(Schedule, ALateEntrantAndShardsChangeNoPair) {
  eval::Terms terms = terms_of({Game::kPortes}, 14);
  const auto before = eval::Schedule(terms, 3).pairings();
  terms.late = 2;
  const auto after = eval::Schedule(terms, 5).pairings();
  EXPECT_EQ(std::vector(after.begin(), after.begin() + 3), before);
  EXPECT_EQ(std::set(after.begin(), after.end()).size(), 10);
  std::multiset<eval::PairId> ids;
  for (terms.shard = {0, 9}; terms.shard.index < 9; ++terms.shard.index) {
    const eval::Schedule shard(terms, 5);
    for (int pairing = 0; pairing < 10; ++pairing) {
      for (int n = 0; n < shard.pairs(pairing); ++n) {
        ASSERT_TRUE(shard.contains(*ids.insert(shard.nth(pairing, n))));
      }
    }
  }
  EXPECT_EQ(ids.size(), 70);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 70);
}

TEST(Engines, AreNotBlamedForTimeThatTheRunnerWasStopped) {
  eval::ChildProcess process(eval::split_command("echo bestmove pass"));
  ASSERT_EQ(process.ending(Seconds(60)), "exited with status 0");
  EXPECT_EQ(process.channel().read_line({}, Seconds(0)), "bestmove pass");
}

TEST(Entrants, WithNarrowFiltersSometimesMissThePlayThatWideOnesFind) {
  const auto narrow = entrant_of("builtin,ply=1,filters=0.1").make_player();
  const auto wide = entrant_of("builtin,ply=1,filters=10").make_player();
  narrow->begin_game({}, kPoints, Random(0));
  wide->begin_game({}, kPoints, Random(0));
  Search search({}, *nn::builtin_evaluator(Game::kPortes), {1});
  int missed = 0;
  for (const Position& position : sample_positions({}, 200, 1)) {
    const auto left_to_them = [&](eval::Player& player) {
      return ranking_value(search.rate(player.choose(position, {3, 2}), kPoints).chances, kPoints);
    };
    const float loss = left_to_them(*narrow) - left_to_them(*wide);
    ASSERT_GE(loss, 0);
    missed += loss > 0 ? 1 : 0;
  }
  EXPECT_GT(missed, 2);
}

TEST(Entrants, AreReadFromTheEnd) {
  EXPECT_EQ(entrant_of("heuristic,name=A, the first,ply=1").name, "A, the first");
  EXPECT_THAT(entrant_of("builtin,ply=2").identity, testing::EndsWith("at 2 ply"));
  EXPECT_THAT(entrant_of("builtin,movetime=5ms").identity,
              testing::EndsWith("up to 4 ply in 5 ms"));
  EXPECT_THAT(entrant_of("builtin,filters=0.6,ply=2").identity,
              testing::EndsWith("at 2 ply with filters of 0.6"));
  EXPECT_EQ(eval::player_command("exec:sh -c 'a,b=1',ply=3,movetime=1s"), "sh -c 'a,b=1'");
  const std::string portes = data_file("v1/portes.safetensors");
  const std::string plakoto = data_file("v1/plakoto.safetensors");
  EXPECT_THAT(entrant_of(portes + "+" + plakoto).games,
              testing::ElementsAre(Game::kPortes, Game::kPlakoto));
  EXPECT_EQ(entrant_of(portes + "+builtin+" + plakoto).games.size(), 3);
  EXPECT_EQ(eval::identity_in("portes 1a, plakoto 2b, fevga 3c, at 0 ply", {{Game::kPlakoto}}),
            "plakoto 2b, at 0 ply");
  EXPECT_THAT(entrant_of("builtin+" + plakoto).identity,
              testing::HasSubstr(entrant_of(plakoto).identity.substr(0, 24)));
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"builtin,for=fun", "match or points"},
           {"gnubg,for=match", "cannot play for the match"},
           {"builtin,ply=1,filters=0", "from 0.1 to 10"},
           {"builtin,filters=2", "nothing at 0 ply"},
           {"gnubg,ply=2,filters=2", "is for models"},
           {"builtin,ply=5", "from 0 to 4"},
           {"builtin,ply=1,ply=2", "twice"},
           {"builtin,depth=1", "unknown player"},
           {"exec:", "needs a command"},
           {"exec:/no/such/engine", "no such program"},
           {fmt::format("{0}+{0}", portes), "one for each game"}}) {
    EXPECT_THAT([&] { entrant_of(text); }, refuses(cause));
  }
}

}  // namespace
}  // namespace tavli::test
