#pragma once

#include <algorithm>
#include <array>
#include <numbers>

#include "train/learn/forward.hpp"

// What the networks are taught. Each loss is a mean over its samples.

namespace tavli::train {

/// The divergence of rows of chances, given by their logarithms, from their targets.
inline at::Tensor divergence(const at::Tensor& logarithms, const at::Tensor& targets) {
  return (targets * (targets.clamp_min(1e-12).log() - logarithms)).sum() / targets.size(0);
}

struct MainLosses {
  at::Tensor targets;
  at::Tensor duels;
};

/// Most of a network's error is common to all the plays of a roll, and loses nothing. The duels
/// put weight on the rest.
inline MainLosses main_losses(const Weights& main, Game game, const Lessons& lessons) {
  /// An error of x in a gap costs about this × x², where one of x in a target costs a third of x².
  constexpr double kDuelWeight = 6;
  /// Beyond this, the cost of an error in a gap grows in a straight line.
  constexpr double kLargeError = 0.015;

  const at::Tensor targets = at::empty({std::ssize(lessons), kOutcomeCount});
  const at::Tensor gap_scales = at::zeros({std::ssize(lessons)});
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    std::ranges::copy(lessons[i]->target.values, row_of(targets, i).begin());
    if (!lessons[i]->duel) continue;
    const bool race =
        !has_contact(game, lessons[i]->position) && !has_contact(game, lessons[i - 1]->position);
    gap_scales.data_ptr<float>()[i] = race ? kRaceScale : 1;
  }
  std::array<float, kOutcomeCount> points{};
  std::ranges::transform(kOutcomes, points.begin(), points_of);

  const at::Tensor logarithms = run_main(main, game, lessons);
  const at::Tensor errors = (logarithms.exp() - targets).mv(at::tensor(at::ArrayRef(points)));
  const at::Tensor gap_errors = (errors - errors.roll(1)) * gap_scales;
  return {divergence(logarithms, targets),
          2 * kDuelWeight *
              at::huber_loss(gap_errors, at::zeros(gap_errors.sizes()), at::Reduction::Mean,
                             kLargeError)};
}

/// A penalty on layers that feed another hidden layer with more units on than `density`, in a
/// network that has such layers. Hoyer's ratio (Σx)²/Σx² stands in for their count: it has a
/// gradient, and rescaling the units cannot cheat it. For half-normal values it is 2/π of the
/// count.
inline at::Tensor crowding(const Weights& main, Game game, const Lessons& lessons, double density) {
  constexpr double kWeight = 2e-3;
  /// A layer that takes no more products than this is quick enough as it is.
  constexpr double kFreeProducts = 4096;

  at::Tensor penalty = at::zeros({});
  const std::vector<at::Tensor> sums =
      forward(main, inputs_of(main, game, lessons), main.size() - 2);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const at::Tensor units = sums[i].relu();
    const at::Tensor ratio = (units.sum(1).square() / (units.square().sum(1) + 1e-9)).mean();
    const double on = std::max(density * units.size(1), kFreeProducts / main[i + 1].size(1));
    const double allowed = on * 2 / std::numbers::pi;
    penalty = penalty + kWeight * (ratio / allowed - 1).relu().square();
  }
  return penalty;
}

/// The scout learns which of two plays is better, not what either is worth: that is far easier.
inline at::Tensor scout_loss(const Weights& scout, const Lessons& lessons) {
  /// Two plays this far apart in equity are preferred about three to one.
  constexpr double kTemperature = 0.03;

  const at::Tensor equities = at::zeros({std::ssize(lessons), 2});
  for (std::size_t i = 0; i < lessons.size(); ++i) row_of(equities, i)[1] = lessons[i]->gap;
  return divergence((run_scout(scout, lessons) / kTemperature).log_softmax(1),
                    (equities / kTemperature).softmax(1));
}

}  // namespace tavli::train
