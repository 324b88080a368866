#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/contest/terms.hpp"

namespace tavli::eval {

/// It decides a pair's dice, so it never changes its meaning.
struct PairId {
  int pairing = 0;
  std::int64_t index = 0;

  friend auto operator<=>(const PairId&, const PairId&) = default;
};

/// Who meets whom, and which of their pairs are this shard's.
class Schedule {
 public:
  Schedule(const Terms& terms, int entrants);

  /// Those of a late entrant come after all that were there before it.
  const std::vector<std::array<int, 2>>& pairings() const { return pairings_; }

  /// How many pairs a pairing has here.
  std::int64_t pairs(int pairing) const;
  /// Its nth.
  PairId nth(int pairing, std::int64_t n) const;
  bool contains(PairId id) const;

 private:
  std::int64_t first(int pairing) const;

  std::vector<std::array<int, 2>> pairings_;
  Shard shard_;
  std::int64_t whole_;  // The pairs of a pairing, in all the shards.
};

}  // namespace tavli::eval
