#include "eval/statistics/per_game.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>

namespace tavli::eval {

double PerGame::variance() const {
  if (pairs_ < 2) return usual_spread_ * usual_spread_;
  const double games_a_pair = games_ / pairs_;
  const double usual = usual_spread_ * usual_spread_ * 2 / games_a_pair;
  const double scatter = total_squares_ - 2 * mean() * products_ + mean() * mean() * game_squares_;
  return (std::max(scatter, 0.0) / (games_a_pair * games_a_pair) + usual) / (pairs_ - 1);
}

Estimate PerGame::estimate() const {
  constexpr double kNormalQuantile = 1.959964;
  if (pairs_ < 2) return {mean(), 1};
  const double widening = quantile(boost::math::students_t(pairs_ - 1), 0.975) / kNormalQuantile;
  return {mean(), std::min(widening * std::sqrt(variance() / pairs_), 1.0)};
}

}  // namespace tavli::eval
