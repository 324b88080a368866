#include "engine/bearoff/bearoff.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/bearoff/tables.hpp"
#include "engine/support/embed.hpp"

TAVLI_EMBED(tavli_bearoff_tables, TAVLI_BEAROFF_FILE)

namespace tavli::bearoff {
namespace {

const Tables& tables() {
  return *reinterpret_cast<const Tables*>(tavli_bearoff_tables().data());
}

/// The chance that one task is done before another, each given as in OneSided.
float finishes_first(std::span<const Share> ours, std::span<const Share> theirs, bool on_roll) {
  const auto beyond = [](std::span<const Share> task, std::size_t rolls) -> std::uint64_t {
    return rolls == 0 ? 65535 : rolls <= task.size() ? task[rolls - 1] : 0;
  };
  std::uint64_t sum = 0;
  for (std::size_t rolls = 1; beyond(ours, rolls - 1) > 0; ++rolls) {
    sum += (beyond(ours, rolls - 1) - beyond(ours, rolls)) * beyond(theirs, rolls - on_roll);
  }
  return static_cast<float>(static_cast<double>(sum) / kWholeShare / kWholeShare);
}

}  // namespace

Chances chances(const Position& position) {
  const int us = home_index(position.us);
  const int them = home_index(position.them);
  if (us < kTwoSidedCount && them < kTwoSidedCount) {
    const float win = tables().two_sided[us][them] / kWholeShare;
    return {{win, 0, 1 - win, 0, 0}};
  }
  const OneSided& ours = tables().one_sided[us];
  const OneSided& theirs = tables().one_sided[them];
  const float win = finishes_first(ours.all_off, theirs.all_off, true);
  const float win2 = position.them.off() > 0
                         ? 0
                         : std::min(win, finishes_first(ours.all_off, theirs.first_off, true));
  const float lose2 =
      position.us.off() > 0
          ? 0
          : std::min(1 - win, finishes_first(theirs.all_off, ours.first_off, false));
  return {{win - win2, win2, 1 - win - lose2, lose2, 0}};
}

double mean_rolls(const Side& side) {
  const auto& beyond = tables().one_sided[home_index(side)].all_off;
  return 1 + std::accumulate(beyond.begin(), beyond.end(), 0.0) / kWholeShare;
}

}  // namespace tavli::bearoff
