#include "tools/play/level.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/search/search.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/heuristic.hpp"

namespace tavli::tools {
namespace {

constexpr std::array<std::string_view, 4> kLevelNames = {"beginner", "casual", "strong", "expert"};

/// A casual player cannot tell plays apart that are this close in equity.
constexpr float kCasualWindow = 0.06F;

}  // namespace

std::string_view level_name(Level level) {
  return kLevelNames[static_cast<int>(level)];
}

Level parse_level(std::string_view name) {
  const auto* found = std::ranges::find(kLevelNames, to_lower(name));
  if (found != kLevelNames.end()) return static_cast<Level>(found - kLevelNames.begin());
  throw InputError("unknown level {}: the levels are {}", quote(name),
                   fmt::join(kLevelNames, ", "));
}

Position play_at_level(Level level, const Rules& rules, const Evaluator& model,
                       const Position& position, Dice dice, Random random, ThreadPool& pool) {
  if (level == Level::kBeginner) {
    return Search(rules, *eval::make_heuristic(rules.game), {}).choose(position, dice);
  }
  Search search(rules, model, {.ply = level == Level::kExpert ? 2 : 0}, &pool);
  if (level != Level::kCasual) return search.choose(position, dice);
  const std::vector<RatedPlay> plays = search.rank(position, dice);
  const auto close = std::ranges::count_if(plays, [&](const RatedPlay& play) {
    return equity(play.chances) >= equity(plays.front().chances) - kCasualWindow;
  });
  return plays[random.below(static_cast<int>(close))].after;
}

}  // namespace tavli::tools
