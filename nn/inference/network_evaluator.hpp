#pragma once

#include <string>

#include "engine/search/evaluator.hpp"
#include "nn/inference/quantised.hpp"

namespace tavli::nn {

/// A network, ready to play.
class NetworkEvaluator final : public Evaluator {
 public:
  NetworkEvaluator(const Network& network, std::string id);

  Game game() const override { return network_.game; }
  std::string id() const override { return id_; }
  void evaluate(const Rules& rules, std::span<const Position> positions,
                std::span<Chances> chances) const override;
  void shortlist(const Rules& rules, Plays& plays, float breadth) const override;

 private:
  QuantisedNetwork network_;
  std::string id_;
};

}  // namespace tavli::nn
