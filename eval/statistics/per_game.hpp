#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tavli::eval {

struct Estimate {
  double value = 0;
  double error = 0;  ///< One standard error.
};

/// The mean of something a game, from pairs. Games within a pair share their dice, so the pair is
/// the independent unit. A pair of matches has a varying number of games, which makes this the
/// ratio estimator (Cochran, Sampling Techniques, chapter 6).
class PerGame {
 public:
  void add_pair(double total, int games) {
    ++pairs_;
    games_ += games;
    total_ += total;
    total_squares_ += total * total;
    game_squares_ += games * games;
    products_ += total * games;
  }

  void merge(const PerGame& other) {
    pairs_ += other.pairs_;
    games_ += other.games_;
    total_ += other.total_;
    total_squares_ += other.total_squares_;
    game_squares_ += other.game_squares_;
    products_ += other.products_;
  }

  std::int64_t pairs() const { return pairs_; }
  double mean() const { return pairs_ > 0 ? total_ / games_ : 0; }

  /// The sum over the pairs of their squared distance from the mean, a game.
  double scatter() const {
    if (pairs_ == 0) return 0;
    const double games_a_pair = games_ / pairs_;
    const double sum = total_squares_ - 2 * mean() * products_ + mean() * mean() * game_squares_;
    return std::max(sum, 0.0) / (games_a_pair * games_a_pair);
  }

  /// A single pair shows no spread. Its error is put at a whole point, about that of two games.
  Estimate estimate() const {
    return {mean(), pairs_ > 1 ? std::sqrt(scatter() / (pairs_ - 1) / pairs_) : 1};
  }

 private:
  std::int64_t pairs_ = 0;
  double games_ = 0;
  double total_ = 0;
  double total_squares_ = 0;
  double game_squares_ = 0;
  double products_ = 0;
};

}  // namespace tavli::eval
