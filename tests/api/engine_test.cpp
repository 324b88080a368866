#include "tools/api/engine.hpp"

#include <atomic>
#include <future>
#include <map>

#include "engine/notation/play_parser.hpp"
#include "eval/records/mat_writer.hpp"
#include "tests/support/positions.hpp"
#include "tools/api/json.hpp"
#include "tools/api/sitting.hpp"

namespace tavli::test {
namespace {

const api::Engine& engine() {
  static const api::Engine builtin(api::Models(std::vector<std::string>{"builtin"}), 2);
  return builtin;
}

api::Question ask(std::string_view text) {
  return {parse_query(text)};
}

TEST(Engine, AnswersSeveralThreadsAsItAnswersOne) {
  const auto answer = [](Game game) {
    const api::Question question = ask(std::string(name_of(game)) + " 43");
    return json_of(engine().rate(question, {})).dump() +
           json_of(engine().rollout(question, {.trials = 3, .top = 1})).dump();
  };
  std::vector<std::future<std::string>> answers(2 * kGames.size());
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i] = std::async(std::launch::async, answer, kGames[i / 2]);
  }
  for (std::size_t i = 0; i < answers.size(); ++i)
    EXPECT_EQ(answers[i].get(), answer(kGames[i / 2]));
}

TEST(Engine, StopsOneRequestWhileAnotherThreadsGoesOn) {
  const std::stop_source stop;
  std::atomic<std::int64_t> trials = 0;
  const Watch watch{stop.get_token(), [&](const Progress& now) {
                      trials = now.trials;
                      trials.notify_all();
                    }};
  auto endless = std::async(std::launch::async, [&] {
    return engine().rollout(ask("portes:13,9,offx13/20,8,offx13"), {.trials = api::kMostTrials},
                            watch);
  });
  trials.wait(0);
  EXPECT_EQ(engine().rate(ask("portes 31"), {}).rating->ply, 2);
  stop.request_stop();
  const api::Answer answer = endless.get();
  EXPECT_EQ(answer.trials, trials);
  EXPECT_LT(answer.trials, api::kMostTrials);

  EXPECT_EQ(engine().rate(ask("portes 31"), {}).rating->ply, 2);
  EXPECT_EQ(engine().rate(ask("portes 31"), {.ply = 4}, watch).rating->ply, 0);
  EXPECT_THROW(engine().rollout(ask("portes"), {}, watch), Stopped);
  EXPECT_THROW(engine().analyse({"a", "Game 1\n1) 31: 8/5 6/5\n"}, watch), Stopped);
}

TEST(Engine, RefusesWhatTheCommandsRefuse) {
  EXPECT_THAT([] { engine().rate(ask("portes"), {.ply = 5}); }, refuses("--ply takes"));
  EXPECT_THAT([] { engine().rate(ask("portes 31"), {.top = 0}); }, refuses("--top takes"));
  EXPECT_THAT([] { engine().rollout(ask("portes"), {.trials = 1}); }, refuses("--trials takes"));
  EXPECT_THAT([] { api::Engine::moves(ask("portes")); }, refuses("needs dice"));
}

TEST(Engine, AtTheLastPointPlaysToWinAlone) {
  int differences = 0;
  for (const Position& position : sample_positions({}, 60, 3)) {
    api::Question question{{Game::kPortes, position, Dice(4, 2)}};
    const Position for_points = engine().choose(question, {.ply = 1});
    question.score = api::MatchOptions{7, "6-6"}.score_in(Game::kPortes);
    const api::Json answer = json_of(engine().rate(question, {.ply = 1, .top = 4}));
    double last = 1;
    for (const api::Json& play : answer["plays"]) {
      const double win =
          play["chances"]["win1"].get<double>() + play["chances"]["win2"].get<double>();
      ASSERT_NEAR(play["match_chance"], win, 1e-5);
      ASSERT_LE(win, std::exchange(last, win) + 1e-6);
    }
    differences += engine().choose(question, {.ply = 1}) != for_points;
  }
  EXPECT_GT(differences, 0);
}

TEST(Engine, FinishesADecidedGameByTheQuickestPlays) {
  for (const auto& [text, quickest] : std::map<std::string, std::string>{
           {"portes:6x2,5x2,1/1 21", "5/3 1/off"},
           {"portes:7,6,5x3,4x4,3x2,2x3,1/2x2,1x6,offx7 43", "7/3 3/off"},
           {"plakoto:4,3,offx13/22p,21p,10,5,4x2,3,2x3,1x5 32", "4/2 3/off"}}) {
    const api::Question question = ask(text);
    const Position after =
        parse_play(question.rules(), question.query.position, *question.query.dice, quickest);
    for (int ply = 0; ply <= 2; ++ply) {
      EXPECT_EQ(engine().choose(question, {.ply = ply}), after) << text << " at " << ply;
      EXPECT_EQ(engine().rate(question, {.ply = ply}).plays[0].after, after)
          << text << " at " << ply;
    }
    EXPECT_EQ(engine().rollout(question, {.trials = 36}).plays[0].after, after) << text;
  }
}

TEST(Engine, RefusesAScoreThatCannotBe) {
  for (const auto& [options, cause] : std::vector<std::pair<api::MatchOptions, std::string>>{
           {{7, "7-3"}, "already over"},
           {{7, "3-9"}, "already over"},
           {{7, "-1-3"}, "MINE-THEIRS"},
           {{7, "3"}, "MINE-THEIRS"},
           {{std::nullopt, "1-1"}, "needs --to"},
           {{7, "1-1", {Game::kFevga}}, "the position is of Portes"}}) {
    EXPECT_THAT([&match = options] { match.score_in(Game::kPortes); }, refuses(cause));
  }
}

TEST(Engine, AnalysesARecordAtItsOwnScore) {
  const auto scores = [](const std::string& head, const std::string& rows) {
    return api::json_of(engine().analyse(
        {"a", head + "Game 1\nA : 4  B : 6\n1) 31: 8/5 6/5" + rows}))["each_game"][0]["score"];
  };
  EXPECT_EQ(scores("7 point match\n", "").dump(), "[4,6]");
  EXPECT_TRUE(scores("0 point match\n", "").is_null());
  EXPECT_TRUE(scores("5 point match\n", "").is_null());
  EXPECT_TRUE(scores("7 point match\n", "  Doubles => 2").is_null());
}

TEST(MatchChances, FollowFromOutcomesThatTheModelsBearOut) {
  for (const Game game : kGames) {
    const Chances rated = engine().rate(ask(name_of(game)), {}).rating->chances;
    EXPECT_THAT(rated.values,
                testing::Pointwise(testing::FloatNear(0.025F), description_of(game).starter.values))
        << name_of(game);
  }
}

TEST(Sitting, PlaysATiedGameAgainAndThenTheNext) {
  eval::GameRecord tied{{Game::kPlakoto}, {}};
  for (Random random(1); tied.outcome() != Outcome::kTie;) {
    if (tied.outcome()) tied.turns.clear();
    const Dice dice = roll(random);
    const Plays plays = legal_plays(tied.rules, tied.position(), dice);
    tied.turns.push_back({static_cast<int>(tied.turns.size() % 2), tied.position(), dice,
                          plays[random.below(static_cast<int>(plays.size()))]});
  }
  const std::string head = api::Sitting({{}, {Game::kPlakoto, Game::kPortes}}).text();
  api::Sitting sitting = api::Sitting::from_text(head.substr(0, head.find("; [Variation")) +
                                                 eval::write_mat({{"You", "tavli"}, 0, {tied}}));
  sitting.preferences.level = api::Level::kStrong;
  std::vector<Game> games;
  while (sitting.awaits() != api::Awaits::kNothing) {
    if (sitting.awaits() == api::Awaits::kNextGame) {
      sitting.begin_game();
      games.push_back(sitting.game().rules.game);
    } else if (sitting.awaits() == api::Awaits::kPlay) {
      sitting.play(engine().choose(sitting.question(), {.ply = 0}));
    } else {
      sitting.let_engine_play(engine());
    }
  }
  EXPECT_THAT(games, testing::ElementsAre(Game::kPlakoto, Game::kPortes));
}

TEST(Sitting, TakesOnlyTheActionThatItAwaits) {
  api::Sitting sitting({.rules = {}, .games = {Game::kPortes}});
  sitting.preferences.own_dice = true;
  const Position start = starting_position(Game::kPortes);
  EXPECT_THAT([&] { sitting.give_dice({3, 1}); }, refuses("who starts"));
  sitting.name_starter(api::kPerson);
  EXPECT_THAT([&] { sitting.play(start); }, refuses("dice must come first"));
  sitting.give_dice({3, 1});
  EXPECT_THAT([&] { sitting.let_engine_play(engine()); }, refuses("your turn"));
  EXPECT_THAT([&] { sitting.play(start); }, refuses("not a legal play"));
  sitting.play(parse_play({}, start, {3, 1}, "8/5 6/5"));
  sitting.give_dice({4, 2});
  sitting.let_engine_play(engine());
  EXPECT_THAT(sitting.text(), testing::HasSubstr("42: 8/4 6/4"));
  EXPECT_EQ(api::Sitting::from_text(sitting.text()).text(), sitting.text());
  EXPECT_TRUE(sitting.undo() && sitting.undo());
  EXPECT_EQ(sitting.awaits(), api::Awaits::kStarter);
}

}  // namespace
}  // namespace tavli::test
