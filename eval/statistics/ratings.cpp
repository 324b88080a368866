#include "eval/statistics/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Cholesky>

namespace tavli::eval {

std::vector<Estimate> fit_ratings(int players, std::span<const Lead> leads) {
  const Eigen::Index count = std::ssize(leads);
  Eigen::MatrixXd design = Eigen::MatrixXd::Zero(count, players);
  Eigen::VectorXd games(count);
  Eigen::VectorXd values(count);
  Eigen::VectorXd variances(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const Lead& lead = leads[i];
    design(i, lead.first) = 1;
    design(i, lead.second) = -1;
    games[i] = static_cast<double>(lead.games);
    values[i] = lead.lead.value;
    variances[i] = lead.lead.error * lead.lead.error;
  }
  // Differences leave the mean free. Adding 1 everywhere pins it to zero, and the small ridge
  // does the same for players who have not met the others yet.
  const Eigen::MatrixXd weighted = design.transpose() * games.asDiagonal();
  Eigen::MatrixXd normal = (weighted * design).array() + 1;
  normal.diagonal().array() += 1e-9;
  const Eigen::MatrixXd influence = normal.ldlt().solve(weighted);

  std::vector<Estimate> ratings(players);
  for (int i = 0; i < players; ++i) {
    ratings[i] = {influence.row(i).dot(values),
                  std::sqrt(influence.row(i).cwiseAbs2().dot(variances))};
  }
  return ratings;
}

Estimate elo_lead(Estimate share, std::int64_t games) {
  constexpr double kEloPerLogit = 400 / std::numbers::ln10;
  const double half_game = 0.5 / static_cast<double>(games + 1);
  const double pulled = std::lerp(half_game, 1 - half_game, std::clamp(share.value, 0.0, 1.0));
  return {kEloPerLogit * std::log(pulled / (1 - pulled)),
          kEloPerLogit * std::max(share.error, half_game) / (pulled * (1 - pulled))};
}

}  // namespace tavli::eval
