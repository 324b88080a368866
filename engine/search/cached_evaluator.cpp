#include "engine/search/cached_evaluator.hpp"

#include <atomic>
#include <vector>

namespace tavli {
namespace {

struct Cache {
  struct Entry {
    std::uint64_t key = 0;
    Chances chances;
  };

  struct Miss {
    std::size_t index;
    std::uint64_t hash;
  };

  static constexpr std::size_t kEntries = 1 << 15;

  std::vector<Entry> table = std::vector<Entry>(kEntries);
  std::vector<Miss> misses;
  Plays missed_positions;
  std::vector<Chances> missed_chances;
};

std::uint64_t new_salt() {
  static std::atomic<std::uint64_t> count{0};
  return scramble(++count);
}

}  // namespace

CachedEvaluator::CachedEvaluator(const Evaluator& inner) : inner_(inner), salt_(new_salt()) {}

void CachedEvaluator::evaluate(const Rules& rules, std::span<const Position> positions,
                               std::span<Chances> chances) const {
  static thread_local Cache cache;
  cache.misses.clear();
  cache.missed_positions.clear();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const std::uint64_t hash = positions[i].hash();
    const Cache::Entry& entry = cache.table[hash % Cache::kEntries];
    if (entry.key == (hash ^ salt_)) {
      chances[i] = entry.chances;
    } else {
      cache.misses.push_back({i, hash});
      cache.missed_positions.push_back(positions[i]);
    }
  }
  cache.missed_chances.resize(cache.misses.size());
  inner_.evaluate(rules, cache.missed_positions, cache.missed_chances);
  for (std::size_t i = 0; i < cache.misses.size(); ++i) {
    const auto [index, hash] = cache.misses[i];
    chances[index] = cache.missed_chances[i];
    cache.table[hash % Cache::kEntries] = {hash ^ salt_, chances[index]};
  }
}

}  // namespace tavli
