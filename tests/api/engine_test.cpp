#include "tools/api/engine.hpp"

#include <atomic>
#include <future>

#include "engine/notation/play_parser.hpp"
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
