#pragma once

#include <memory>
#include <span>
#include <string>

#include "engine/rules/chances.hpp"
#include "engine/rules/plays.hpp"

namespace tavli {

/// Judges the positions of one game without looking ahead. It is constant, so threads share one.
/// Use it through Search, which answers for finished games and bear-offs itself.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  virtual Game game() const = 0;

  /// What results name it by: for a network, its hash.
  virtual std::string id() const = 0;

  /// The chances of the side on roll in each unfinished position. One call takes all the plays of
  /// a roll, since neighbours share most of the work; an answer never depends on its neighbours.
  virtual void evaluate(const Rules& rules, std::span<const Position> positions,
                        std::span<Chances> chances) const = 0;

  /// Drops those of a roll's plays that a much cheaper look finds hopeless, and keeps one at least.
  /// `breadth` scales how many stay; 1 suits the replies in a search.
  virtual void shortlist(const Rules& /*rules*/, Plays& /*plays*/, float /*breadth*/) const {}
};

using SharedEvaluator = std::shared_ptr<const Evaluator>;

}  // namespace tavli
