#include "nn/inference/network_evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nn/inference/kernels.hpp"

namespace tavli::nn {
namespace {

// At a breadth of 1, a play stays if the scout puts it among this many, and this near the best.
constexpr float kShortlistCount = 5;
constexpr float kShortlistWindow = 0.08F;

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Network& network, std::string id)
    : network_(quantise(network)), id_(std::move(id)) {}

void NetworkEvaluator::evaluate(const Rules& rules, std::span<const Position> positions,
                                std::span<Chances> chances) const {
  run_main(network_, rules, positions, chances);
}

void NetworkEvaluator::shortlist(const Rules& /*rules*/, Plays& plays, float breadth) const {
  static thread_local std::vector<float> scores;
  static thread_local std::vector<float> close;
  scores.resize(plays.size());
  close.resize(plays.size());
  run_scout(network_, plays, scores);

  // The scores are the opponent's, so the lowest is best.
  float limit = std::ranges::min(scores) + kShortlistWindow * breadth;
  std::size_t kept = 0;
  for (const float score : scores) {
    close[kept] = score;
    kept += score <= limit;
  }
  const auto most = static_cast<std::size_t>(std::max(1.0F, std::round(kShortlistCount * breadth)));
  if (kept > most) {
    std::nth_element(close.begin(), close.begin() + most - 1, close.begin() + kept);
    limit = close[most - 1];
  }
  kept = 0;
  for (std::size_t i = 0; i < plays.size(); ++i) {
    plays[kept] = plays[i];
    kept += scores[i] <= limit;
  }
  plays.resize(std::max<std::size_t>(kept, 1));
}

}  // namespace tavli::nn
