#pragma once

#include <cstdint>

#include "engine/search/evaluator.hpp"

namespace tavli {

/// Remembers another evaluator's recent answers, in a table for each thread. From 2 ply on, a third
/// of the positions in a search come up again by another order of plays. Use it under one Rules.
class CachedEvaluator final : public Evaluator {
 public:
  explicit CachedEvaluator(const Evaluator& inner);

  Game game() const override { return inner_.game(); }
  std::string id() const override { return inner_.id(); }

  void evaluate(const Rules& rules, std::span<const Position> positions,
                std::span<Chances> chances) const override;

  void shortlist(const Rules& rules, Plays& plays, float breadth) const override {
    inner_.shortlist(rules, plays, breadth);
  }

 private:
  const Evaluator& inner_;
  std::uint64_t salt_;  // Tells this one's entries from those that others left in a table.
};

}  // namespace tavli
