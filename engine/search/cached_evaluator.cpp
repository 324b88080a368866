#include "engine/search/cached_evaluator.hpp"

#include <atomic>
#include <vector>

namespace tavli {
namespace {

struct Cache {
  struct Entry {
    std::uint64_t key = 0;
    Chances chances;
    std::uint32_t missed = 0;  ///< The index of the position that last missed here; maybe stale.
  };

  struct Miss {
    std::size_t index;
    std::size_t missed;  ///< Two rolls often lead to the same position, which is then rated once.
  };

  static constexpr std::size_t kEntries = 1 << 15;

  std::vector<Entry> table = std::vector<Entry>(kEntries);
  std::vector<std::uint64_t> hashes;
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
  static thread_local Cache of_thread;
  Cache& cache = of_thread;
  cache.misses.clear();
  cache.missed_positions.clear();
  cache.hashes.resize(positions.size());
  const auto entry_of = [&](std::size_t i) -> Cache::Entry& {
    return cache.table[cache.hashes[i] % Cache::kEntries];
  };
  for (std::size_t i = 0; i < positions.size(); ++i) {
    cache.hashes[i] = positions[i].hash();
    __builtin_prefetch(&entry_of(i));
  }
  Plays& missed = cache.missed_positions;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Cache::Entry& entry = entry_of(i);
    if (entry.key == (cache.hashes[i] ^ salt_)) {
      chances[i] = entry.chances;
      continue;
    }
    if (entry.missed >= missed.size() || missed[entry.missed] != positions[i]) {
      entry.missed = missed.size();
      missed.push_back(positions[i]);
    }
    cache.misses.push_back({i, entry.missed});
  }
  cache.missed_chances.resize(missed.size());
  inner_.evaluate(rules, missed, cache.missed_chances);
  for (const auto [index, place] : cache.misses) {
    chances[index] = cache.missed_chances[place];
    entry_of(index) = {cache.hashes[index] ^ salt_, chances[index]};
  }
}

}  // namespace tavli
