#include "engine/search/rollout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/search/exact.hpp"
#include "engine/search/luck.hpp"
#include "engine/search/search.hpp"
#include "engine/support/statistics.hpp"

namespace tavli {
namespace {

constexpr int kWays = 36;
/// Trials between two looks at the results: whole rounds of first rolls, and enough to trust
/// their spread.
constexpr std::int64_t kBlock = 2 * kWays;

/// The dice of every trial. The ways of the first two rolls are taken in a shuffled order, so
/// that a rollout is fair wherever it stops.
class StratifiedDice {
 public:
  explicit StratifiedDice(Random random) : random_(random) {
    for (auto& order : orders_) {
      std::iota(order.begin(), order.end(), 0);
      for (int i = kWays - 1; i > 0; --i) std::swap(order[i], order[random.below(i + 1)]);
    }
  }

  Dice dice(std::int64_t trial, std::size_t turn) const {
    if (turn < orders_.size()) {
      return Dice::of_way(orders_[turn][(trial + turn * (trial / kWays)) % kWays]);
    }
    Random random = random_.stream(trial).stream(turn);
    return roll(random);
  }

 private:
  Random random_;
  std::array<std::array<int, kWays>, 2> orders_{};
};

/// One game's result for the side on roll, less its luck. Nothing if it was stopped.
std::optional<Chances> run_trial(const Rules& rules, const Evaluator& evaluator, Position position,
                                 const RolloutSettings& settings, const StratifiedDice& all_dice,
                                 std::int64_t trial, const std::stop_token& stop) {
  Search search(rules, evaluator, {.ply = settings.ply, .watch = {stop}});
  Greedy judge(rules, evaluator);
  Chances result;  // For the side on roll in `position`.
  Stakes stakes = settings.stakes;
  std::size_t turn = 0;
  for (; !is_exact(position) && turn != settings.turns; ++turn) {
    const Dice dice = all_dice.dice(trial, turn);
    result += -1 * luck_of(judge, position, dice, stakes);
    position = search.choose(position, dice, stakes);
    if (stop.stop_requested()) return std::nullopt;
    stakes = stakes.flipped();
    result = result.flipped();
  }
  result += judge.rate(position);
  return turn % 2 == 0 ? result : result.flipped();
}

struct Tally {
  std::array<RunningMean, kOutcomeCount> chances;
  RunningMean equities;
  RunningMean values;

  void add(const Chances& trial, const Stakes& stakes) {
    for (int i = 0; i < kOutcomeCount; ++i) chances[i].add(trial.values[i]);
    equities.add(equity(trial));
    values.add(stakes.value(trial));
  }

  RolloutResult result(Game game, const Position& position) const {
    if (is_exact(position)) return {*tabled_chances(position), 0, equities.count()};
    Chances mean;
    for (int i = 0; i < kOutcomeCount; ++i) mean.values[i] = static_cast<float>(chances[i].mean());
    return {normalised(mean, possible_outcomes(game, position)), equities.standard_error(),
            equities.count(), values.standard_error()};
  }
};

}  // namespace

std::vector<RolloutResult> roll_out(const Rules& rules, const Evaluator& evaluator,
                                    std::span<const Position> positions,
                                    const RolloutSettings& settings, ThreadPool& pool,
                                    const Watch& watch) {
  const StratifiedDice dice{Random(settings.seed)};
  const std::size_t count = positions.size();
  std::vector<Tally> tallies(count);
  std::vector<RolloutResult> results(count);
  for (std::int64_t first = 0; first < settings.trials && !watch.stopped(); first += kBlock) {
    std::vector<std::optional<Chances>> block(std::min(kBlock, settings.trials - first) * count);
    pool.for_each(block.size(), [&](std::size_t task) {
      if (watch.stopped()) return;
      block[task] = run_trial(rules, evaluator, positions[task % count], settings, dice,
                              first + static_cast<std::int64_t>(task / count), watch.stop);
    });
    const std::size_t whole =
        (std::ranges::find(block, false, &std::optional<Chances>::has_value) - block.begin()) /
        count * count;
    for (std::size_t task = 0; task < whole; ++task)
      tallies[task % count].add(*block[task], settings.stakes);
    for (std::size_t i = 0; i < count; ++i) {
      results[i] = tallies[i].result(rules.game, positions[i]);
    }
    const double error = std::ranges::max(results, {}, &RolloutResult::error).error;
    const double share = std::max(static_cast<double>(results[0].trials) / settings.trials,
                                  std::pow(settings.until_error.value_or(0) / (error + 1e-9), 2));
    watch.report({std::min(share, 1.0), settings.ply, results[0].trials, error});
    if (error <= settings.until_error) break;
  }
  if (watch.stopped() && results[0].trials < 2) throw Stopped();
  return results;
}

}  // namespace tavli
