// `tavli-label GAME COUNT` writes a set of decisions for the `decision_loss` benchmark.

#include <cstdio>

#include "bench/decisions/decision.hpp"
#include "bench/workload.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/exact.hpp"
#include "engine/search/rollout.hpp"
#include "engine/search/search.hpp"
#include "engine/support/text.hpp"

namespace tavli::bench {
namespace {

/// The plays that are labelled: at most so many, and at 1 ply this near the best.
constexpr std::size_t kMostPlays = 4;
constexpr float kWindow = 0.04F;
/// Below this, the rollouts could not tell the best play from the last that is labelled.
constexpr float kLeastSpread = 0.001F;
/// The share of turns that are looked at. Few come from one game, so they are nearly independent.
constexpr double kShare = 0.05;
/// Ten turns leave two plays little of their difference to show, and have half the noise of a game.
constexpr std::size_t kTurns = 10;
constexpr std::int64_t kTrials = 72;

/// None if the decision is clear, or does not matter.
Plays close_plays(Search& search, const eval::TurnRecord& turn) {
  const std::vector<RatedPlay> ranked = search.rank(turn.before, turn.dice, kPoints, kMostPlays);
  Plays plays;
  float spread = 0;
  for (const RatedPlay& play : ranked) {
    const float gap = equity(ranked.front().chances) - equity(play.chances);
    if (plays.size() == kMostPlays || gap > kWindow || is_tabled(play.after)) break;
    plays.push_back(play.after);
    spread = gap;
  }
  return spread < kLeastSpread ? Plays() : plays;
}

void write_decisions(Game game, int count) {
  const Rules rules = rules_of(game);
  Search search(rules, model_of(game), {.ply = 1});
  ThreadPool pool(usable_cores());
  Random random(2);
  for (int index = 0; count > 0; ++index) {
    for (const eval::TurnRecord& turn : real_game(game, index).turns) {
      if (count == 0 || !random.chance(kShare)) continue;
      const Plays plays = close_plays(search, turn);
      if (plays.empty()) continue;
      const std::vector<RolloutResult> results =
          roll_out(rules, model_of(game), plays,
                   {.trials = kTrials, .seed = random.next(), .turns = kTurns}, pool);
      Decision decision{turn.before, turn.dice, {}};
      for (std::size_t i = 0; i < plays.size(); ++i) {
        decision.plays.push_back({plays[i], -equity(results[i].chances)});
      }
      fmt::print("{}\n", format_decision(rules, decision));
      --count;
    }
  }
}

}  // namespace
}  // namespace tavli::bench

int main(int argc, char** argv) {
  using namespace tavli;
  try {
    if (argc != 3) throw InputError("usage: tavli-label GAME COUNT");
    bench::write_decisions(parse_game(argv[1]), read_number("COUNT", argv[2], 1, 1'000'000));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tavli-label: %s\n", error.what());
    return 2;
  }
}
