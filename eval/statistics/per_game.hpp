#pragma once

#include <cstdint>

namespace tavli::eval {

struct Estimate {
  double value = 0;
  double error = 0;  ///< One standard error.
};

/// The mean of something a game, from pairs. Games within a pair share their dice, so the pair is
/// the independent unit. A pair of matches has a varying number of games, which makes this the
/// ratio estimator (Cochran, Sampling Techniques, chapter 6).
///
/// A few pairs may agree by chance, so their spread is taken as if one more lay as far out as a
/// pair of games often does: kPlainSpread as games fall, and kAdjustedSpread with luck taken out.
class PerGame {
 public:
  static constexpr double kPlainSpread = 2;
  static constexpr double kAdjustedSpread = 0.25;

  PerGame() = default;
  explicit PerGame(double usual_spread) : usual_spread_(usual_spread) {}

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

  /// Of one pair, a game.
  double variance() const;

  /// Its error is widened by Student's t, so that two of them cover the truth 19 times in 20
  /// however few the pairs. It is never put at more than a whole point, about that of two games.
  Estimate estimate() const;

 private:
  double usual_spread_ = kAdjustedSpread;
  std::int64_t pairs_ = 0;
  double games_ = 0;
  double total_ = 0;
  double total_squares_ = 0;
  double game_squares_ = 0;
  double products_ = 0;
};

}  // namespace tavli::eval
