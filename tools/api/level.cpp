#include "tools/api/level.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/search/decided.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/heuristic.hpp"

namespace tavli::api {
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

Position play_at_level(Level level, const Engine& engine, const Question& question, Random random) {
  if (level == Level::kBeginner) {
    const Models heuristic(std::vector{eval::make_heuristic(question.query.game)});
    return Engine(heuristic, 1).choose(question, {.ply = 0});
  }
  const RateOptions options{.ply = level == Level::kExpert ? kUsualPly : 0};
  if (level != Level::kCasual) return engine.choose(question, options);
  const Answer answer = engine.rate(question, options);
  const Stakes stakes = question.stakes();
  if (decided_value(answer.rating->chances, stakes)) return answer.plays.front().after;
  const float least = stakes.value(answer.rating->chances) - kCasualWindow;
  const auto close = std::ranges::count_if(answer.plays, [&](const PlayAnswer& play) {
    return stakes.value(play.rating->chances) >= least;
  });
  return answer.plays[random.below(static_cast<int>(close))].after;
}

}  // namespace tavli::api
