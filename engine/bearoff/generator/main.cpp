// Works out the bear-off tables and writes them to the file named by its argument.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <memory>
#include <numeric>
#include <vector>

#include "engine/bearoff/tables.hpp"
#include "engine/rules/plays.hpp"

namespace tavli::bearoff {
namespace {

/// For each roll, the indices of the sides that its plays lead to.
using Successors = std::array<std::vector<int>, kRollCount>;

/// The chance of needing more than n rolls, for n from 0. Its sum is the mean number of rolls.
struct Survival {
  std::array<double, 32> beyond{};
  double mean = 0;
};

void collect_sides(Side side, Point point, int left, std::vector<Side>& sides) {
  if (point == kOff) {
    if (left > 0) side.add(kOff, left);
    sides[home_index(side)] = side;
    return;
  }
  for (; left >= 0; --left) {
    collect_sides(side, point - 1, left, sides);
    if (left > 0) side.add(point);
  }
}

Successors successors_of(const Side& side) {
  Side out_of_the_way;
  out_of_the_way.add(1, kCheckers);
  Successors successors;
  for (const Dice dice : kRolls) {
    for (const Position& after : legal_plays({}, {side, out_of_the_way}, dice)) {
      successors[dice.index()].push_back(home_index(after.them));
    }
  }
  return successors;
}

/// One roll more than the best play of each roll leaves.
Survival step_back(const Successors& successors, const std::vector<Survival>& known) {
  Survival survival;
  survival.beyond[0] = 1;
  for (const Dice dice : kRolls) {
    const int best = std::ranges::min(successors[dice.index()], {},
                                      [&](int index) { return known[index].mean; });
    for (std::size_t n = 1; n < survival.beyond.size(); ++n) {
      survival.beyond[n] += known[best].beyond[n - 1] * dice.ways() / 36;
    }
  }
  survival.mean = std::accumulate(survival.beyond.begin(), survival.beyond.end(), 0.0);
  return survival;
}

Share to_share(double chance) {
  return static_cast<Share>(std::lround(chance * kWholeShare));
}

template <std::size_t kSize>
void store(const Survival& survival, std::array<Share, kSize>& shares) {
  if (to_share(survival.beyond[kSize + 1]) != 0) throw std::logic_error("a table is too short");
  for (std::size_t n = 0; n < kSize; ++n) shares[n] = to_share(survival.beyond[n + 1]);
}

void fill_one_sided(const std::vector<Side>& sides, Tables& tables) {
  std::vector<Survival> all_off(sides.size());
  std::vector<Survival> first_off(sides.size());
  for (int index = 1; index < kOneSidedCount; ++index) {
    const Successors successors = successors_of(sides[index]);
    all_off[index] = step_back(successors, all_off);
    if (sides[index].off() == 0) first_off[index] = step_back(successors, first_off);
    store(all_off[index], tables.one_sided[index].all_off);
    store(first_off[index], tables.one_sided[index].first_off);
  }
}

void fill_two_sided(const std::vector<Side>& sides, Tables& tables) {
  std::vector<Successors> successors(kTwoSidedCount);
  for (int index = 1; index < kTwoSidedCount; ++index) {
    successors[index] = successors_of(sides[index]);
  }
  // Column 0, where the other side has finished, stays at zero.
  std::vector wins(kTwoSidedCount, std::vector<double>(kTwoSidedCount));
  // Every play lowers the sum of the two indices.
  for (int sum = 2; sum <= 2 * (kTwoSidedCount - 1); ++sum) {
    for (int us = std::max(1, sum - kTwoSidedCount + 1); us < std::min(sum, kTwoSidedCount); ++us) {
      const int them = sum - us;
      for (const Dice dice : kRolls) {
        double least = 1;
        for (const int after : successors[us][dice.index()]) {
          least = std::min(least, wins[them][after]);
        }
        wins[us][them] += (1 - least) * dice.ways() / 36;
      }
      tables.two_sided[us][them] = to_share(wins[us][them]);
    }
  }
}

}  // namespace
}  // namespace tavli::bearoff

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace tavli;
  using namespace tavli::bearoff;
  if (argc != 2) return 2;
  std::vector<Side> sides(kOneSidedCount);
  collect_sides({}, kHomeEdge, kCheckers, sides);
  const auto tables = std::make_unique<Tables>();
  fill_one_sided(sides, *tables);
  fill_two_sided(sides, *tables);
  std::ofstream file(argv[1], std::ios::binary);
  return file.write(reinterpret_cast<const char*>(tables.get()), sizeof(Tables)).flush() ? 0 : 1;
}
