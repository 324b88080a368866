#include "engine/notation/play_text.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/position_text.hpp"

namespace tavli {
namespace {

/// The way that one checker goes in a turn.
struct Way {
  Point from;
  Point to;
  std::string hits_on_the_way;  ///< Such as `/18*`.
  bool hits;                    ///< Where it stops.

  bool same_way(const Way& other) const {
    return from == other.from && to == other.to && hits_on_the_way == other.hits_on_the_way;
  }
};

std::vector<Way> join_moves(std::vector<Move> moves) {
  // From the back, so that a checker reaches a point before it is seen to leave it.
  std::ranges::stable_sort(moves, std::greater(), &Move::from);
  std::vector<Way> ways;
  for (const Move& move : moves) {
    // Of two checkers on a point, the one that did not hit there moves on.
    auto way = std::ranges::find_if(
        ways, [&](const Way& other) { return other.to == move.from && !other.hits; });
    if (way == ways.end()) way = std::ranges::find(ways, move.from, &Way::to);
    if (way == ways.end()) {
      ways.push_back({move.from, move.to, "", move.hits});
      continue;
    }
    if (way->hits) way->hits_on_the_way += fmt::format("/{}*", way->to);
    way->to = move.to;
    way->hits = move.hits;
  }
  std::ranges::stable_sort(ways, std::greater(),
                           [](const Way& way) { return std::pair(way.from, way.to); });
  return ways;
}

}  // namespace

std::string format_moves(std::span<const Move> moves) {
  if (moves.empty()) return "pass";
  const std::vector<Way> ways = join_moves({moves.begin(), moves.end()});
  std::vector<std::string> words;
  for (auto first = ways.begin(); first != ways.end();) {
    const auto last =
        std::find_if(first, ways.end(), [&](const Way& way) { return !way.same_way(*first); });
    const bool hits = std::any_of(first, last, [](const Way& way) { return way.hits; });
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
