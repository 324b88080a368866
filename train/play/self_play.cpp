#include "train/play/self_play.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/search/exact.hpp"
#include "engine/search/greedy.hpp"
#include "train/play/starts.hpp"

namespace tavli::train {
namespace {

/// Two untrained networks can hit each other for a very long time.
constexpr std::size_t kMaxTurns = 1000;
/// Luck is measured with the scout's best two plays of each roll, or only one if it is clear.
constexpr float kLuckBreadth = 0.4F;
/// A play that is this far behind the best in equity is e times less likely to challenge it.
constexpr double kChallengeSpread = 0.03;

/// What the targets need from one turn, for the side that played it.
struct Step {
  Chances expected;
  Chances played;  ///< The network's chances after the play that was made.
  bool best;       ///< If not, what followed says nothing about this position.
};

bool is_worse(const RatedPlay& a, const RatedPlay& b) {
  return equity(a.chances) < equity(b.chances);
}

/// How much better a roll is than the mean of all. Whatever plays stand for the rolls, this is zero
/// on average, so taking it from a target adds no bias.
Chances luck_of(Dice dice, const BestPlays& plays) {
  Chances luck = plays[dice.index()].chances;
  return luck += -1 * mean_over_rolls(plays);
}

/// The better of two random plays other than the best, so mostly a plausible one.
const RatedPlay* pick_rival(std::span<const RatedPlay> plays, const RatedPlay* best,
                            Random& random) {
  if (plays.size() == 1) return best;
  const auto draw = [&] {
    const RatedPlay* play = &plays[random.below(static_cast<int>(plays.size()) - 1)];
    return play == best ? &plays.back() : play;
  };
  const RatedPlay* first = draw();
  const RatedPlay* second = draw();
  return is_worse(*first, *second) ? second : first;
}

/// A play that search might prefer to the best, if the decision is close enough; or else null.
const RatedPlay* pick_challenger(std::span<const RatedPlay> plays, const RatedPlay* best,
                                 Random& random) {
  const RatedPlay* challenger = nullptr;
  double total = 0;
  for (const RatedPlay& play : plays) {
    if (&play == best || is_exact(play.after)) continue;
    const double odds = std::exp((equity(play.chances) - equity(best->chances)) / kChallengeSpread);
    total += odds;
    if (random.chance(odds / total)) challenger = &play;
  }
  return random.chance(total) ? challenger : nullptr;
}

/// Rates a sample's position at 1 ply, and settles its duel.
Chances search_one_ply(Greedy& greedy, Sample& sample) {
  const Chances chances = mean_over_rolls(greedy.best_plays(sample.position));
  if (sample.duel) {
    sample.gap = equity(mean_over_rolls(greedy.best_plays(sample.rival))) - equity(chances);
  }
  return chances;
}

void fill_targets(const Recipe& recipe, std::span<const Step> steps, Samples& samples) {
  Chances next;  // The target of the position after this step, for the side that plays it.
  for (std::size_t i = steps.size(); i-- > 0;) {
    Chances target = steps[i].expected;
    if (steps[i].best && i + 1 < steps.size()) {
      target += recipe.lambda * next;
      target += -recipe.lambda * steps[i].played;
    }
    next = target.flipped();
    samples[i].target =
        normalised(target, possible_outcomes(recipe.rules.game, samples[i].position));
  }
}

}  // namespace

Samples play_game(const Recipe& recipe, const Evaluator& evaluator, std::uint64_t index) {
  Random random = random_for(recipe, Purpose::kGames).stream(index);
  const Game game = recipe.rules.game;
  const bool option = recipe.rules.option_is_on() || index % 2 == 1;
  const Rules rules = rules_with_option(game, option);
  const Targets targets = recipe.targets_of(index);
  Greedy greedy(rules, evaluator);

  Sample sample;
  sample.option = option;
  sample.position = sample.rival =
      random.chance(recipe.varied_starts) ? varied_start(rules, random) : starting_position(game);
  Samples samples;
  std::vector<Step> steps;
  std::vector<RatedPlay> plays;
  while (!is_exact(sample.position) && steps.size() < kMaxTurns) {
    const Dice dice = roll(random);
    // Every play of the real roll is rated, so that the scout is shown those it would have missed.
    plays = greedy.rate_plays(sample.position, dice);
    const RatedPlay* played = &*std::ranges::max_element(plays, is_worse);
    Chances expected = played->chances;
    if (targets == Targets::kAveraged) {
      expected += -1 * luck_of(dice, greedy.best_plays(sample.position, kLuckBreadth));
    } else if (targets == Targets::kSearched) {
      expected = search_one_ply(greedy, sample);
    }
    samples.push_back(sample);

    const RatedPlay* rival = pick_rival(plays, played, random);
    const bool explores = rival != played && random.chance(recipe.explore);
    if (explores) std::swap(played, rival);
    steps.push_back({expected, played->chances, !explores});
    const RatedPlay* challenger = targets == Targets::kSearched && !explores
                                      ? pick_challenger(plays, played, random)
                                      : nullptr;
    sample.duel = challenger != nullptr;
    if (sample.duel) rival = challenger;
    sample.position = played->after;
    sample.rival = rival->after;
    sample.gap = equity(played->chances) - equity(rival->chances);
  }
  fill_targets(recipe, steps, samples);
  return samples;
}

}  // namespace tavli::train
