#include "eval/statistics/sprt.hpp"

#include <cmath>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::eval {
namespace {

std::optional<double> to_bound(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::optional<double> value = to_number<double>(text);
  return value && std::abs(*value) <= 2 ? value : std::nullopt;
}

}  // namespace

Sprt Sprt::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::optional<double> low = to_bound(parts.front());
  const std::optional<double> high = to_bound(parts.back());
  if (parts.size() != 2 || !low || !high || *low >= *high) {
    throw InputError(
        "--sprt takes LOW,HIGH in points a game, from -2 to 2 and LOW below HIGH, like 0,0.01; "
        "not {}",
        quote(text));
  }
  return {*low, *high};
}

double Sprt::log_likelihood_ratio(const PerGame& points) const {
  return points.pairs() * (high - low) * (points.mean() - (low + high) / 2) / points.variance();
}

std::optional<Verdict> Sprt::verdict(const PerGame& points) const {
  // Fewer may have shown none of the rare pairs that make up most of the variance.
  constexpr std::int64_t kFewestPairs = 20;
  if (points.pairs() < kFewestPairs) return std::nullopt;
  const double ratio = log_likelihood_ratio(points);
  if (std::abs(ratio) >= kBound) return ratio > 0 ? Verdict::kH1 : Verdict::kH0;
  const double error = std::sqrt(points.variance() / points.pairs());
  return error < (high - low) / 12 ? std::optional(Verdict::kUndecided) : std::nullopt;
}

double Sprt::expected_pairs(const PerGame& points) const {
  const double ratio = log_likelihood_ratio(points);
  const double step_variance = (high - low) * (high - low) / points.variance();
  const double by_drift = (kBound - std::abs(ratio)) * points.pairs() / (std::abs(ratio) + 1e-9);
  const double by_wandering = (kBound * kBound - ratio * ratio) / step_variance;
  return points.pairs() + std::max(std::min(by_drift, by_wandering), 0.0);
}

}  // namespace tavli::eval
