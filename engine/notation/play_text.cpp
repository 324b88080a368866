#include "engine/notation/play_text.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "engine/notation/position_text.hpp"

namespace tavli {
namespace {

/// The way that one checker goes in a turn.
struct Route {
  Point from;
  Point to;
  std::string hits_on_the_way;  ///< Such as `/18*`.
  bool hits;                    ///< Where it stops.

  bool same_way(const Route& other) const {
    return from == other.from && to == other.to && hits_on_the_way == other.hits_on_the_way;
  }
};

std::vector<Route> join_moves(std::vector<Move> moves) {
  // From the back, so that a checker reaches a point before it is seen to leave it.
  std::ranges::stable_sort(moves, std::greater(), &Move::from);
  std::vector<Route> routes;
  for (const Move& move : moves) {
    // Of two checkers on a point, the one that did not hit there moves on.
    auto route = std::ranges::find_if(
        routes, [&](const Route& other) { return other.to == move.from && !other.hits; });
    if (route == routes.end()) route = std::ranges::find(routes, move.from, &Route::to);
    if (route == routes.end()) {
      routes.push_back({move.from, move.to, "", move.hits});
      continue;
    }
    if (route->hits) route->hits_on_the_way += fmt::format("/{}*", route->to);
    route->to = move.to;
    route->hits = move.hits;
  }
  std::ranges::stable_sort(routes, std::greater(),
                           [](const Route& route) { return std::pair(route.from, route.to); });
  return routes;
}

}  // namespace

std::string format_moves(std::span<const Move> moves) {
  if (moves.empty()) return "pass";
  const std::vector<Route> routes = join_moves({moves.begin(), moves.end()});
  std::vector<std::string> words;
  for (auto first = routes.begin(); first != routes.end();) {
    const auto last = std::find_if(first, routes.end(),
                                   [&](const Route& route) { return !route.same_way(*first); });
    const bool hits = std::any_of(first, last, [](const Route& route) { return route.hits; });
    words.push_back(fmt::format("{}{}/{}{}", format_point(first->from), first->hits_on_the_way,
                                format_point(first->to), hits ? "*" : ""));
    if (last - first > 1) words.back() += fmt::format("({})", last - first);
    first = last;
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string format_play(const Rules& rules, const Position& position, Dice dice,
                        const Position& after) {
  return format_moves(moves_of(rules, position, dice, after));
}

}  // namespace tavli
