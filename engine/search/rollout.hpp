#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/stakes.hpp"
#include "engine/search/evaluator.hpp"
#include "engine/support/thread_pool.hpp"
#include "engine/support/watch.hpp"

namespace tavli {

struct RolloutSettings {
  std::int64_t trials = 1296;
  int ply = 0;  ///< Of both sides' play.
  std::uint64_t seed = 0;
  /// Stop before `trials` once every standard error is this small.
  std::optional<double> until_error{};
  /// Cut each trial off after so many turns, and take the evaluator's word for the rest.
  std::optional<std::size_t> turns{};
  Stakes stakes{};  ///< Of the side on roll.
};

struct RolloutResult {
  Chances chances;   ///< For the side on roll.
  double error = 0;  ///< One standard error of the equity.
  std::int64_t trials = 0;
  double value_error = 0;  ///< And of the value at the stakes.
};

/// Rates positions by playing them out, as far as the bear-off tables.
///
/// Every position gets the same dice. The first two rolls are stratified, so that 1,296 trials
/// have each pair once, and each roll's luck is subtracted. The results depend on the settings
/// alone, not on the threads. One that is stopped gives the trials so far, or throws Stopped.
std::vector<RolloutResult> roll_out(const Rules& rules, const Evaluator& evaluator,
                                    std::span<const Position> positions,
                                    const RolloutSettings& settings, ThreadPool& pool,
                                    const Watch& watch = {});

}  // namespace tavli
