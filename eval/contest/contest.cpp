#include "eval/contest/contest.hpp"

#include <algorithm>
#include <utility>

namespace tavli::eval {

Contest::Contest(Scoreboard board, std::vector<Entrant> entrants, Evaluators judges)
    : board_(std::move(board)),
      entrants_(std::move(entrants)),
      judges_(std::move(judges)),
      handed_out_(board_.scores().size()) {
  const Terms& terms = board_.terms();
  for (const Entrant& entrant : entrants_) {
    for (const Game game : terms.games) check_can_play(entrant, terms.rules.for_game(game));
  }
}

Contest::Contest(const Terms& terms, const std::vector<Entrant>& entrants, const Evaluators& judges)
    : Contest(Scoreboard(terms, static_cast<int>(entrants.size()), !judges.empty()), entrants,
              judges) {}

/// From the pairing that is furthest behind, so that a tournament is even whenever it stops.
std::optional<PairId> Contest::hand_out() {
  const std::lock_guard lock(mutex_);
  const Schedule& schedule = board_.schedule();
  std::optional<PairId> id;
  for (int pairing = 0; pairing < std::ssize(handed_out_) && !ending_; ++pairing) {
    std::int64_t& next = handed_out_[pairing];
    next = std::max(next, board_.scores()[pairing].points.pairs());
    while (board_.is_waiting(schedule.nth(pairing, next))) ++next;
    if (board_.finished(pairing) || next >= schedule.pairs(pairing)) continue;
    if (!id || next < handed_out_[id->pairing]) id = schedule.nth(pairing, next);
  }
  if (id) ++handed_out_[id->pairing];
  return id;
}

void Contest::work(const Observer& observer) {
  std::vector<Contender> contenders(entrants_.size());
  for (std::size_t i = 0; i < entrants_.size(); ++i) contenders[i].entrant = &entrants_[i];
  const Terms& terms = board_.terms();
  try {
    while (const std::optional<PairId> id = hand_out()) {
      const auto [first, second] = board_.schedule().pairings()[id->pairing];
      const PlayedPair pair = play_pair(
          terms, {&contenders[first], &contenders[second]}, judges_, id->index,
          Random(terms.seed).stream(id->pairing).stream(id->index), giving_up_.get_token());
      const std::lock_guard lock(mutex_);
      board_.record(*id, pair.result);
      if (!observer(*id, pair)) ending_ = true;
    }
  } catch (const Stopped&) {
    return;
  } catch (...) {
    giving_up_.request_stop();
    throw;
  }
}

std::optional<Fault> Contest::run(ThreadPool& pool, const Observer& observer,
                                  const std::stop_token& stop) {
  const std::stop_callback pass_on(stop, [this] { giving_up_.request_stop(); });
  try {
    pool.for_each(pool.size(), [&](std::size_t /*thread*/) { work(observer); });
  } catch (const Fault& fault) {
    return fault;
  }
  return std::nullopt;
}

}  // namespace tavli::eval
