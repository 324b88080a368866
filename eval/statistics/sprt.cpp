#include "eval/statistics/sprt.hpp"

#include <cmath>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::eval {
namespace {

/// The first few pairs may show little spread by chance, and an unbroken run shows none. So the
/// variance is worked out as if two more pairs had each been a whole point from the mean.
double cautious_variance(const PerGame& points) {
  return (points.scatter() + 2) / static_cast<double>(std::max<std::int64_t>(points.pairs(), 1));
}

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
  return points.pairs() * (high - low) * (points.mean() - (low + high) / 2) /
         cautious_variance(points);
}

std::optional<Verdict> Sprt::verdict(const PerGame& points) const {
  constexpr std::int64_t kFewestPairs = 8;
  if (points.pairs() < kFewestPairs) return std::nullopt;
  const double ratio = log_likelihood_ratio(points);
  if (std::abs(ratio) >= kBound) return ratio > 0 ? Verdict::kH1 : Verdict::kH0;
  const double error = std::sqrt(cautious_variance(points) / points.pairs());
  return error < (high - low) / 12 ? std::optional(Verdict::kUndecided) : std::nullopt;
}

double Sprt::expected_pairs(const PerGame& points) const {
  const double ratio = log_likelihood_ratio(points);
  const double step_variance = (high - low) * (high - low) / cautious_variance(points);
  const double by_drift = (kBound - std::abs(ratio)) * points.pairs() / (std::abs(ratio) + 1e-9);
  const double by_wandering = (kBound * kBound - ratio * ratio) / step_variance;
  return points.pairs() + std::max(std::min(by_drift, by_wandering), 0.0);
}

}  // namespace tavli::eval
