#include "engine/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>
#include <utility>

#include "engine/search/exact.hpp"

namespace tavli {
namespace {

/// The first `count` plays, and after them any others that are asked for.
std::span<RatedPlay> keep(std::span<RatedPlay> plays, std::size_t count,
                          std::span<const Position> asked) {
  const std::span<RatedPlay> rest = plays.subspan(std::min(count, plays.size()));
  const auto dropped = std::ranges::stable_partition(rest, [&](const RatedPlay& play) {
    return std::ranges::any_of(asked,
                               [&](const Position& p) { return same_result(p, play.after); });
  });
  return plays.first(plays.size() - dropped.size());
}

}  // namespace

Pruning Pruning::with_filters(float scale) const {
  Pruning scaled = *this;
  for (MoveFilter& filter : scaled.filters) {
    filter = {static_cast<std::size_t>(std::max(2.0F, std::round(scale * filter.count))),
              scale * filter.window};
  }
  return scaled;
}

Search::Search(const Rules& rules, const Evaluator& evaluator, Limits limits, ThreadPool* pool,
               const Pruning& pruning)
    : rules_(rules),
      cached_(evaluator),
      evaluator_(limits.ply >= 2 ? cached_ : evaluator),
      limits_(std::move(limits)),
      pool_(pool),
      pruning_(pruning),
      greedy_(rules, evaluator_) {}

Rating Search::rate(const Position& position, const Stakes& stakes) {
  stopwatch_ = {};
  stakes_ = stakes.flipped();
  RatedPlay play{position, greedy_.rate(position).flipped()};
  // The shallower plies matter only to a search that may be cut short.
  int ply = limits_.time || limits_.watch.stop.stop_possible() ? 1 : std::max(limits_.ply, 1);
  while (ply <= limits_.ply && deepen({&play, 1}, ply)) ++ply;
  return {play.chances.flipped(), play.ply};
}

std::vector<RatedPlay> Search::rank(const Position& position, Dice dice, const Stakes& stakes,
                                    std::size_t at_least, std::span<const Position> asked) {
  std::vector<RatedPlay> plays = start_ranking(position, dice, stakes);
  std::span<RatedPlay> candidates = plays;
  for (int done = 0; done < limits_.ply; ++done) {
    const std::size_t wanted = std::max(survivors(candidates, done), at_least);
    candidates = keep(candidates, wanted, asked);
    if (!deepen(candidates, done + 1)) return plays;
  }
  // A play that was dropped early may now look best. It must then be seen at full depth too.
  for (;;) {
    const auto best = std::ranges::max_element(
        plays, {}, [this](const RatedPlay& play) { return value_of(play); });
    if (best->ply == limits_.ply || !deepen({&*best, 1}, limits_.ply)) return plays;
    sort_plays(plays);
  }
}

Position Search::choose(const Position& position, Dice dice, const Stakes& stakes) {
  if (limits_.ply == 0) {
    const RatedPlay best = greedy_.best_play(position, dice, stakes);
    if (!decided_value(best.chances, stakes)) return best.after;
  }
  std::vector<RatedPlay> plays = start_ranking(position, dice, stakes);
  std::span<RatedPlay> candidates = plays;
  for (int done = 0; done < limits_.ply; ++done) {
    candidates = candidates.first(survivors(candidates, done));
    if (candidates.size() == 1 || !deepen(candidates, done + 1)) break;
  }
  return plays.front().after;
}

Review Search::review(const Position& position, Dice dice, const Stakes& stakes,
                      const Position& played) {
  std::vector<RatedPlay> plays = start_ranking(position, dice, stakes);
  std::span<RatedPlay> candidates = plays;
  int done = 0;
  do {
    candidates = keep(candidates, survivors(candidates, done), {&played, 1});
    // A lone candidate needs no more filters, only its rating.
    done = candidates.size() == 1 ? limits_.ply : std::min(done + 1, limits_.ply);
  } while (done > 0 && deepen(candidates, done) && done < limits_.ply);
  plays.resize(candidates.size());
  const RatedPlay own =
      *std::ranges::find_if(plays, [&](const auto& p) { return same_result(p.after, played); });
  const float loss = value_of(plays.front()) - value_of(own);
  return {own, std::move(plays), loss};
}

std::vector<RatedPlay> Search::start_ranking(const Position& position, Dice dice,
                                             const Stakes& stakes) {
  stopwatch_ = {};
  stakes_ = stakes;
  std::vector<RatedPlay> plays = greedy_.rate_plays(position, dice);
  sort_plays(plays);
  return plays;
}

void Search::sort_plays(std::span<RatedPlay> plays) const {
  std::vector<std::pair<std::tuple<int, float, double, int>, RatedPlay>> keyed;
  keyed.reserve(plays.size());
  for (const RatedPlay& play : plays) {
    const Side& side = play.after.them;
    const std::optional<float> decided = decided_value(play.chances, stakes_);
    keyed.push_back({{play.ply, decided.value_or(stakes_.value(play.chances)),
                      decided ? -rolls_to_finish(side) : 0, decided ? side.off() : 0},
                     play});
  }
  std::ranges::stable_sort(keyed, std::greater(), [](const auto& each) { return each.first; });
  std::ranges::transform(keyed, plays.begin(), [](const auto& each) { return each.second; });
}

/// How many of the sorted plays pass the filter after `ply`.
std::size_t Search::survivors(std::span<const RatedPlay> plays, int ply) const {
  const MoveFilter& filter = pruning_.filters[ply];
  const float least = value_of(plays.front()) - filter.window;
  const std::size_t close =
      std::ranges::count_if(plays, [&](const RatedPlay& play) { return value_of(play) >= least; });
  return std::min(close, filter.count);
}

/// Rates the plays at a ply of 1 or more, and sorts them. If it is cut short, it returns false and
/// leaves them as they were.
bool Search::deepen(std::span<RatedPlay> plays, int ply) {
  std::vector<RatedPlay*> open;
  for (RatedPlay& play : plays) {
    if (!is_exact(play.after)) open.push_back(&play);
  }
  std::vector<BestPlays> replies(open.size());
  // A task is one roll after one play; at 1 ply, where that is too little, it is all the rolls.
  const std::size_t tasks = open.size() * (ply == 1 ? 1 : kRollCount);
  std::atomic<bool> stopped = false;
  const auto answer = [&](Greedy& greedy, std::size_t task) {
    if (stopped) return;
    limits_.watch.report({.share = static_cast<double>(task) / tasks, .ply = ply});
    if (ply == 1) {
      replies[task] =
          greedy.best_plays(open[task]->after, stakes_.flipped(), pruning_.breadth_at(stakes_));
    } else {
      const std::size_t play = task / kRollCount;
      const std::size_t roll = task % kRollCount;
      replies[play][roll] =
          reply(greedy, open[play]->after, kRolls[roll], stakes_.flipped(), ply - 1);
    }
    if (must_stop()) stopped = true;
  };
  // At 1 ply a task is over before another thread could wake.
  if (pool_ != nullptr && ply > 1) {
    pool_->for_each(tasks, [&](std::size_t task) {
      Greedy greedy(rules_, evaluator_);
      answer(greedy, task);
    });
  } else {
    for (std::size_t task = 0; task < tasks; ++task) answer(greedy_, task);
  }
  if (stopped) return false;
  for (std::size_t i = 0; i < open.size(); ++i) {
    open[i]->chances = mean_over_rolls(replies[i]).flipped();
  }
  for (RatedPlay& play : plays) play.ply = ply;
  sort_plays(plays);
  return true;
}

/// The play that 0 ply picks, rated at a ply of 1 or more. Once the search must stop, the answer is
/// void.
RatedPlay Search::reply(Greedy& greedy, const Position& position, Dice dice, const Stakes& stakes,
                        int ply) const {
  RatedPlay play = greedy.best_play(position, dice, stakes, pruning_.breadth_at(stakes));
  if (is_exact(play.after) || must_stop()) return play;
  BestPlays replies;
  if (ply == 1) {
    replies = greedy.best_plays(play.after, stakes.flipped(), pruning_.breadth_at(stakes));
  } else {
    for (const Dice next : kRolls) {
      replies[next.index()] = reply(greedy, play.after, next, stakes.flipped(), ply - 1);
    }
  }
  play.chances = mean_over_rolls(replies).flipped();
  return play;
}

bool Search::must_stop() const {
  return limits_.watch.stopped() || (limits_.time && stopwatch_.elapsed() >= *limits_.time);
}

}  // namespace tavli
