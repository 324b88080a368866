#include "engine/search/greedy.hpp"

#include <algorithm>

#include "engine/search/exact.hpp"

namespace tavli {

Chances mean_over_rolls(const BestPlays& plays) {
  Chances sum;
  for (const Dice dice : kRolls) sum += dice.ways() * plays[dice.index()].chances;
  for (float& value : sum.values) value /= 36;
  return sum;
}

Chances Greedy::rate(const Position& position) const {
  if (const std::optional<Chances> exact = exact_chances(position)) return *exact;
  Chances chances;
  evaluator_.evaluate(rules_, {&position, 1}, {&chances, 1});
  return chances;
}

const std::vector<RatedPlay>& Greedy::rate_plays(const Position& position, Dice dice,
                                                 float breadth) {
  generate_plays(rules_, position, dice, plays_);
  rated_.clear();
  std::erase_if(plays_, [this](const Position& after) {
    const std::optional<Chances> exact = exact_chances(after);
    if (exact) rated_.push_back({after, exact->flipped()});
    return exact.has_value();
  });
  if (breadth != kEveryPlay && plays_.size() > 1) evaluator_.shortlist(rules_, plays_, breadth);
  chances_.resize(plays_.size());
  evaluator_.evaluate(rules_, plays_, chances_);
  for (std::size_t i = 0; i < plays_.size(); ++i) {
    rated_.push_back({plays_[i], chances_[i].flipped()});
  }
  return rated_;
}

RatedPlay Greedy::best_play(const Position& position, Dice dice, float breadth) {
  return *std::ranges::max_element(rate_plays(position, dice, breadth), {},
                                   [](const RatedPlay& play) { return equity(play.chances); });
}

BestPlays Greedy::best_plays(const Position& position, float breadth) {
  BestPlays plays;
  for (const Dice dice : kRolls) plays[dice.index()] = best_play(position, dice, breadth);
  return plays;
}

}  // namespace tavli
