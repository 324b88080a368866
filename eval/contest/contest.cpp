#include "eval/contest/contest.hpp"

#include <algorithm>
#include <utility>

namespace tavli::eval {

Contest::Contest(Terms terms, std::vector<Entrant> entrants, Evaluators judges)
    : terms_(std::move(terms)), entrants_(std::move(entrants)), judges_(std::move(judges)) {
  for (const Entrant& entrant : entrants_) {
    for (const Game game : terms_.games) check_can_play(entrant, terms_.rules.for_game(game));
  }
  const int count = static_cast<int>(entrants_.size());
  for (int first = 0; first < (terms_.gauntlet ? 1 : count); ++first) {
    for (int second = first + 1; second < count; ++second) {
      scores_.emplace_back().entrants = {first, second};
    }
  }
  queues_.resize(scores_.size());
}

void Contest::record(PairId id, const PairResult& result) {
  Score& score = scores_.at(id.pairing);
  auto& early = queues_[id.pairing].early;
  early[id.index] = result;
  while (!score.verdict && score.points.pairs() < terms_.pairs()) {
    const auto next = early.extract(score.points.pairs());
    if (next.empty()) break;
    score.add(next.mapped());
    if (terms_.sprt) score.verdict = terms_.sprt->verdict(score.tested(terms_));
  }
}

bool Contest::finished() const {
  return std::ranges::all_of(scores_, [this](const Score& score) {
    return score.verdict || score.points.pairs() >= terms_.pairs();
  });
}

/// From the pairing that is furthest behind, so that a tournament is even whenever it stops.
std::optional<PairId> Contest::hand_out() {
  const std::lock_guard lock(mutex_);
  std::optional<PairId> id;
  for (int pairing = 0; pairing < std::ssize(scores_) && !stopping_; ++pairing) {
    Queue& queue = queues_[pairing];
    queue.next = std::max(queue.next, scores_[pairing].points.pairs());
    while (queue.early.contains(queue.next)) ++queue.next;
    if (scores_[pairing].verdict || queue.next >= terms_.pairs()) continue;
    if (!id || queue.next < id->index) id = {pairing, queue.next};
  }
  if (id) ++queues_[id->pairing].next;
  return id;
}

void Contest::work(const Observer& observer) {
  std::vector<Contender> contenders(entrants_.size());
  for (std::size_t i = 0; i < entrants_.size(); ++i) contenders[i].entrant = &entrants_[i];
  try {
    while (const std::optional<PairId> id = hand_out()) {
      const auto [first, second] = scores_[id->pairing].entrants;
      const PlayedPair pair =
          play_pair(terms_, {&contenders[first], &contenders[second]}, judges_, id->index,
                    Random(terms_.seed).stream(id->pairing).stream(id->index));
      const std::lock_guard lock(mutex_);
      record(*id, pair.result);
      if (!observer(*id, pair)) stopping_ = true;
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    throw;
  }
}

std::optional<Fault> Contest::run(ThreadPool& pool, const Observer& observer) {
  try {
    pool.for_each(pool.size(), [&](std::size_t /*thread*/) { work(observer); });
  } catch (const Fault& fault) {
    return fault;
  }
  return std::nullopt;
}

}  // namespace tavli::eval
