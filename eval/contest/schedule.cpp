#include "eval/contest/schedule.hpp"

namespace tavli::eval {

Schedule::Schedule(const Terms& terms, int entrants) : shard_(terms.shard), whole_(terms.pairs()) {
  const int founders = entrants - terms.late;
  const auto meet = [&](int first, int second) {
    if (first == 0 || !terms.gauntlet) pairings_.push_back({first, second});
  };
  for (int first = 0; first < founders; ++first) {
    for (int second = first + 1; second < founders; ++second) meet(first, second);
  }
  for (int second = founders; second < entrants; ++second) {
    for (int first = 0; first < second; ++first) meet(first, second);
  }
}

/// Pairings begin in different shards, so that all have work when the pairs are few.
std::int64_t Schedule::first(int pairing) const {
  return (shard_.index + pairing) % shard_.count;
}

std::int64_t Schedule::pairs(int pairing) const {
  return (whole_ - first(pairing) + shard_.count - 1) / shard_.count;
}

PairId Schedule::nth(int pairing, std::int64_t n) const {
  return {pairing, first(pairing) + n * shard_.count};
}

bool Schedule::contains(PairId id) const {
  return id.pairing >= 0 && id.pairing < std::ssize(pairings_) && id.index >= 0 &&
         id.index < whole_ && id.index % shard_.count == first(id.pairing);
}

}  // namespace tavli::eval
