#include "engine/search/greedy.hpp"

#include <algorithm>

#include "engine/rules/invariants.hpp"
#include "engine/search/exact.hpp"
#include "engine/support/assert.hpp"

namespace tavli {

Chances mean_over_rolls(const BestPlays& plays) {
  Chances sum;
  for (const Dice dice : kRolls) sum += dice.ways() * plays[dice.index()].chances;
  for (float& value : sum.values) value /= 36;
  TAVLI_ASSERT(is_sound(sum));
  return sum;
}

Chances Greedy::rate(const Position& position) const {
  if (const std::optional<Chances> tabled = tabled_chances(position)) return *tabled;
  Chances chances;
  evaluator_.evaluate(rules_, {&position, 1}, {&chances, 1});
  TAVLI_ASSERT(is_sound(rules_.game, position) && is_sound(chances));
  return chances;
}

[[gnu::flatten]] void Greedy::add_plays(const Position& position, Dice dice, float breadth) {
  generate_plays(rules_, position, dice, plays_);
  std::erase_if(plays_, [this](const Position& after) {
    if (!is_tabled(after)) return false;
    rated_.push_back({after, tabled_chances(after)->flipped()});
    return true;
  });
  if (breadth != kEveryPlay && plays_.size() > 1) evaluator_.shortlist(rules_, plays_, breadth);
  waiting_.insert(waiting_.end(), plays_.begin(), plays_.end());
}

void Greedy::rate_waiting() {
  chances_.resize(waiting_.size());
  evaluator_.evaluate(rules_, waiting_, chances_);
  TAVLI_ASSERT(std::ranges::all_of(chances_, [](const Chances& c) { return is_sound(c); }));
}

const std::vector<RatedPlay>& Greedy::rate_plays(const Position& position, Dice dice,
                                                 float breadth) {
  rated_.clear();
  waiting_.clear();
  add_plays(position, dice, breadth);
  rate_waiting();
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    rated_.push_back({waiting_[i], chances_[i].flipped()});
  }
  return rated_;
}

RatedPlay Greedy::best_play(const Position& position, Dice dice, const Stakes& stakes,
                            float breadth) {
  return *std::ranges::max_element(
      rate_plays(position, dice, breadth), {},
      [&](const RatedPlay& play) { return stakes.value(play.chances); });
}

/// A shortlist is too few positions for the evaluator to work well, so it gets all 21 at once.
BestPlays Greedy::best_plays(const Position& position, const Stakes& stakes, float breadth) {
  std::array<std::size_t, kRollCount> tabled_ends{};
  std::array<std::size_t, kRollCount> waiting_ends{};
  rated_.clear();
  waiting_.clear();
  for (int roll = 0; roll < kRollCount; ++roll) {
    add_plays(position, kRolls[roll], breadth);
    tabled_ends[roll] = rated_.size();
    waiting_ends[roll] = waiting_.size();
  }
  rate_waiting();
  BestPlays plays;
  for (std::size_t roll = 0, tabled = 0, waiting = 0; roll < kRollCount; ++roll) {
    float most = std::numeric_limits<float>::lowest();
    const auto consider = [&](const Position& after, const Chances& chances) {
      const float value = stakes.value(chances);
      if (value <= most) return;
      most = value;
      plays[roll] = {after, chances};
    };
    for (; tabled < tabled_ends[roll]; ++tabled)
      consider(rated_[tabled].after, rated_[tabled].chances);
    for (; waiting < waiting_ends[roll]; ++waiting) {
      consider(waiting_[waiting], chances_[waiting].flipped());
    }
  }
  return plays;
}

}  // namespace tavli
