#include "train/play/self_play.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <span>
#include <utility>

#include "engine/search/exact.hpp"
#include "engine/search/luck.hpp"
#include "engine/support/text.hpp"
#include "nn/inference/kernels.hpp"
#include "train/play/starts.hpp"

namespace tavli::train {
namespace {

/// Two untrained networks can hit each other for a very long time.
constexpr std::size_t kMaxTurns = 1000;
/// By then a drill has mostly run into the positions of ordinary games.
constexpr std::size_t kDrillTurns = 12;
/// How many chances each game has of a drill from a late position, and of one in saving the double.
constexpr int kLateDrills = 4;
constexpr int kRaceDrills = 3;
/// A late drill starts from the worst judged of so many positions.
constexpr int kDrillCandidates = 6;
/// In this share of turns every play is rated, so that the scout is shown those that it would have
/// missed. The other turns take a wide shortlist.
constexpr double kThoroughShare = 0.25;
constexpr float kWideBreadth = 1.5F;
/// A play that is this far behind the best in equity is e times less likely to challenge it.
constexpr double kChallengeSpread = 0.03;
/// In its first turn a duel has the positions that 0 ply compares, and in its second those that
/// 1 ply does, where the side that chose is on roll again.
constexpr int kDuelTurns = 2;
/// A duel ends early if the reply has driven its lines this far apart in equity.
constexpr float kWidestDuel = 0.15F;

/// What the targets need from one turn of one line of play, for the side that plays it.
struct Step {
  Sample sample;
  Chances expected;
  /// The network's chances after the play that was made, if the line goes on from its best play.
  /// If not, what followed says nothing about this position.
  std::optional<Chances> played{};
};

/// The game's own step, and that of the rival line if a duel is on.
struct Steps {
  Step main;
  std::optional<Step> rival{};
};

bool is_worse(const RatedPlay& a, const RatedPlay& b) {
  return equity(a.chances) < equity(b.chances);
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
                                 double spread, Random& random) {
  const RatedPlay* challenger = nullptr;
  double total = 0;
  for (const RatedPlay& play : plays) {
    if (&play == best || is_tabled(play.after)) continue;
    const double odds = std::exp((equity(play.chances) - equity(best->chances)) / spread);
    total += odds;
    if (random.chance(odds / total)) challenger = &play;
  }
  return random.chance(total) ? challenger : nullptr;
}

class SelfPlayGame {
 public:
  SelfPlayGame(const SelfPlay& settings, const Evaluator& evaluator, std::uint64_t index)
      : settings_(settings),
        random_(random_for(settings.seed, Purpose::kGames).stream(index)),
        rules_(Rules::of(settings.rules.game, settings.rules.option_is_on() || index % 2 == 1)),
        greedy_(rules_, evaluator) {}

  Samples play() {
    play_from(random_.chance(settings_.varied_starts) ? varied_start(rules_, random_)
                                                      : starting_position(rules_.game),
              kMaxTurns);
    if (settings_.targets >= Targets::kSearched) drill();
    return std::move(samples_);
  }

 private:
  /// Adds the samples of one stretch of play.
  void play_from(const Position& start, std::size_t most_turns) {
    turns_.clear();
    rival_.reset();
    Sample sample = sample_at(start);
    while (turns_.size() < most_turns && !is_tabled(sample.position)) play_turn(sample);
    add_samples();
  }

  /// Follows the game with short stretches of the kinds that games have too few of.
  void drill() {
    std::vector<Position> late;
    for (const Steps& turn : turns_ | std::views::drop(turns_.size() / 2)) {
      late.push_back(turn.main.sample.position);
    }
    for (int i = 0; i < kLateDrills && !late.empty(); ++i) {
      if (random_.chance(settings_.drills)) play_from(blind_spot_near(late), kDrillTurns);
    }
    for (int i = 0; i < kRaceDrills; ++i) {
      if (!random_.chance(settings_.drills)) continue;
      play_from(close_race_for_the_double(rules_, random_), kDrillTurns);
    }
  }

  /// Of a few positions that are a few checkers from one of these, the one where the network is
  /// furthest from its own search.
  Position blind_spot_near(std::span<const Position> positions) {
    Position worst;
    float worst_miss = -1;
    for (int i = 0; i < kDrillCandidates; ++i) {
      const Position& real = positions[random_.below(static_cast<int>(positions.size()))];
      const Position moved = with_a_few_moved(rules_, real, random_);
      const float miss = std::abs(equity(search(moved)) - equity(greedy_.rate(moved)));
      if (miss <= worst_miss) continue;
      worst = moved;
      worst_miss = miss;
    }
    return worst;
  }

  Sample sample_at(const Position& position) const {
    return {.position = position,
            .target = {},
            .option = rules_.option_is_on(),
            .rival = position,
            .tactics = nn::find_tactics(rules_, position)};
  }

  Chances search(const Position& position) {
    return mean_over_rolls(greedy_.best_plays(position, kPoints, kSearchedBreadth));
  }

  Chances expect(const Position& position, Dice dice, const Chances& best) {
    switch (settings_.targets) {
      case Targets::kSampled: return best;
      case Targets::kAveraged:
        return Chances(best) += -1 * luck_of(greedy_, position, dice, kPoints);
      case Targets::kSearched: return search(position);
      case Targets::kTaught: break;
    }
    return greedy_.rate(position);
  }

  /// Moves `sample` on to the next position.
  void play_turn(Sample& sample) {
    const Dice dice = roll(random_);
    const bool thorough = settings_.targets == Targets::kSampled || random_.chance(kThoroughShare);
    plays_ = greedy_.rate_plays(sample.position, dice, thorough ? kEveryPlay : kWideBreadth);
    const RatedPlay* played = &*std::ranges::max_element(plays_, is_worse);
    Steps& turn =
        turns_.emplace_back(Steps{{sample, expect(sample.position, dice, played->chances)}});

    const RatedPlay* other = pick_rival(plays_, played, random_);
    const bool explores = !rival_ && other != played && random_.chance(settings_.explore);
    if (explores) std::swap(played, other);
    if (!explores) turn.main.played = played->chances;
    if (rival_) turn.rival = step_of_rival(dice, *played);
    if (is_tabled(played->after)) {
      sample.position = played->after;
      return;
    }
    if (!rival_ && !explores && settings_.targets >= Targets::kSearched) {
      const double spread =
          kChallengeSpread / (has_contact(rules_.game, sample.position) ? 1 : kRaceScale);
      if (const RatedPlay* challenger = pick_challenger(plays_, played, spread, random_)) {
        rival_ = challenger->after;
        duel_turns_left_ = kDuelTurns;
      }
    }
    sample = sample_at(played->after);
    sample.rival = other->after;
    sample.gap = equity(played->chances) - equity(other->chances);
  }

  /// Plays the rival line's turn, beside the main line's play.
  Step step_of_rival(Dice dice, const RatedPlay& main) {
    const Position position = *std::exchange(rival_, std::nullopt);
    Step step{sample_at(position), expect(position, dice, {})};
    step.sample.duel = true;
    if (--duel_turns_left_ == 0) return step;
    const RatedPlay reply = greedy_.best_play(position, dice, kPoints, kWideBreadth);
    if (!is_tabled(reply.after) && reply.after != main.after &&
        std::abs(equity(reply.chances) - equity(main.chances)) < kWidestDuel) {
      step.played = reply.chances;
      rival_ = reply.after;
    }
    return step;
  }

  /// Works out the targets, from the last turn back.
  void add_samples() {
    const float lambda = settings_.targets == Targets::kTaught ? 0 : settings_.lambda;
    const std::size_t rivals =
        std::ranges::count_if(turns_, [](const Steps& turn) { return turn.rival.has_value(); });
    samples_.resize(samples_.size() + turns_.size() + rivals);
    auto place = samples_.end();
    // `next` is the line's target a turn later, for the side that plays this one.
    const auto put = [&](const Step& step, std::optional<Chances>& next, Chances surprise) {
      if (step.played && next) surprise = Chances(*next) += -1 * *step.played;
      const Chances target = Chances(step.expected) += lambda * surprise;
      *--place = step.sample;
      place->target = normalised(target, possible_outcomes(rules_.game, place->position));
      next = target.flipped();
      return surprise;
    };
    std::optional<Chances> next;
    std::optional<Chances> rival_next;
    for (const Steps& turn : std::views::reverse(turns_)) {
      const Chances surprise = put(turn.main, next, {});
      if (!turn.rival) continue;
      // Where the rival line stops, the game's own stands in for the rest of it.
      put(*turn.rival, rival_next, surprise);
      std::swap(place[0], place[1]);
    }
  }

  const SelfPlay& settings_;
  Random random_;
  Rules rules_;
  Greedy greedy_;
  Samples samples_;
  std::vector<Steps> turns_;  // Of the stretch in hand.
  std::vector<RatedPlay> plays_;
  std::optional<Position> rival_;  // Where the rival line stands, while a duel is on.
  int duel_turns_left_ = 0;
};

}  // namespace

Targets parse_targets(std::string_view name) {
  const auto found = std::ranges::find(kTargetsNames, to_lower(name));
  if (found == kTargetsNames.end()) {
    throw InputError("--targets takes sampled, averaged or searched, not {}", quote(name));
  }
  return static_cast<Targets>(found - kTargetsNames.begin());
}

Samples play_game(const SelfPlay& settings, const Evaluator& evaluator, std::uint64_t index) {
  return SelfPlayGame(settings, evaluator, index).play();
}

}  // namespace tavli::train
