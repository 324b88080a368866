#pragma once

#include <optional>
#include <string_view>

#include "eval/statistics/per_game.hpp"

namespace tavli::eval {

enum class Verdict { kH0, kH1, kUndecided };

constexpr std::string_view name_of(Verdict verdict) {
  return verdict == Verdict::kH0 ? "H0" : verdict == Verdict::kH1 ? "H1" : "undecided";
}

/// Wald's sequential probability ratio test (1945) of H0, that the first player gains `low` points
/// a game, against H1, that it gains `high`. Pairs are taken as normal, with the variance seen.
struct Sprt {
  /// The log-likelihood ratio that decides: ln((1 − β)/α), for α = β = 0.05.
  static constexpr double kBound = 2.9444389791664403;

  double low = 0;
  double high = 0;

  /// Reads `LOW,HIGH`. Throws InputError.
  static Sprt parse(std::string_view text);

  double log_likelihood_ratio(const PerGame& points) const;

  /// Nothing while the test must go on. It ends undecided only if the mean is known to a twelfth
  /// of the interval and still sits at its middle, as between two identical players.
  std::optional<Verdict> verdict(const PerGame& points) const;

  /// A rough guess at the pairs that the whole test will take.
  double expected_pairs(const PerGame& points) const;

  friend bool operator==(const Sprt&, const Sprt&) = default;
};

}  // namespace tavli::eval
