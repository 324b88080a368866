#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/cached_evaluator.hpp"
#include "engine/search/decided.hpp"
#include "engine/search/greedy.hpp"
#include "engine/support/duration.hpp"
#include "engine/support/thread_pool.hpp"
#include "engine/support/watch.hpp"

namespace tavli {

inline constexpr int kMaxPly = 4;

/// Which plays go on to the next ply: the best `count`, if within `window` of the best's value.
struct MoveFilter {
  std::size_t count;
  float window;
};

/// What a search leaves out.
struct Pruning {
  /// The filter after each ply.
  std::array<MoveFilter, kMaxPly> filters{{{8, 0.14F}, {4, 0.05F}, {3, 0.03F}, {2, 0.02F}}};
  /// The shortlist of replies. A narrower one loses ten times as much in Plakoto and Fevga.
  float breadth = 0.8F;
  /// The scout ranks by points. So the shortlist widens by this share for each point that a double
  /// is worth more, or less, than 2.
  float widening = 2;

  float breadth_at(const Stakes& stakes) const {
    const float skew =
        std::max(std::abs(stakes.win2 - kPoints.win2), std::abs(stakes.lose2 - kPoints.lose2));
    return breadth * (1 + widening * skew);
  }

  /// With the counts and the windows of its filters so many times as large. Two plays always may
  /// pass.
  Pruning with_filters(float scale) const;

  static constexpr Pruning none() {
    constexpr MoveFilter kAll{std::numeric_limits<std::size_t>::max(), kEveryPlay};
    return {{kAll, kAll, kAll, kAll}, kEveryPlay};
  }
};

/// How far a search goes. One that is cut short answers from the last ply that it finished.
struct Limits {
  int ply = 0;
  std::optional<Seconds> time{};
  Watch watch{};
};

struct Rating {
  Chances chances;
  int ply = 0;  ///< The depth that was reached.
};

/// A play that was made, beside those that were left to compare it with.
struct Review {
  RatedPlay played;
  std::vector<RatedPlay> plays;  ///< The best first. All have the full depth, and one is `played`.
  float loss = 0;                ///< In value, at the stakes of the search.
};

/// Expectiminimax, with plies counted as GNU Backgammon does: at 0 the evaluator alone rates a
/// position, and each further ply averages over one more roll and the best reply to it, which is
/// picked at 0 ply. In a decided game the best play is the quickest. Results do not depend on the
/// number of threads. Stakes are always those of the side on roll.
class Search {
 public:
  /// Without a pool, the search runs on the calling thread.
  Search(const Rules& rules, const Evaluator& evaluator, Limits limits, ThreadPool* pool = nullptr,
         const Pruning& pruning = {});
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// The chances of the side on roll.
  Rating rate(const Position& position, const Stakes& stakes);

  /// Every legal play: the deepest first, and among those the best first. The first has the full
  /// depth, and no other has a higher value. The first `at_least` have the full depth too, and
  /// so do the legal plays in `asked`.
  std::vector<RatedPlay> rank(const Position& position, Dice dice, const Stakes& stakes,
                              std::size_t at_least = 1, std::span<const Position> asked = {});

  /// The play to make. Quicker than `rank`, since it stops when one candidate is left.
  Position choose(const Position& position, Dice dice, const Stakes& stakes);

  /// Judges a legal play.
  Review review(const Position& position, Dice dice, const Stakes& stakes, const Position& played);

 private:
  std::vector<RatedPlay> start_ranking(const Position& position, Dice dice, const Stakes& stakes);
  float value_of(const RatedPlay& play) const { return ranking_value(play.chances, stakes_); }
  void sort_plays(std::span<RatedPlay> plays) const;
  std::size_t survivors(std::span<const RatedPlay> plays, int ply) const;
  bool deepen(std::span<RatedPlay> plays, int ply);
  RatedPlay reply(Greedy& greedy, const Position& position, Dice dice, const Stakes& stakes,
                  int ply) const;
  bool must_stop() const;

  Rules rules_;
  CachedEvaluator cached_;
  const Evaluator& evaluator_;  // That, if the search is deep enough to gain from it.
  Limits limits_;
  ThreadPool* pool_;
  Pruning pruning_;
  Greedy greedy_;
  Stakes stakes_;  // Of the side whose plays are being compared.
  Stopwatch stopwatch_;
};

}  // namespace tavli
