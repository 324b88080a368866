#include "engine/rules/routes.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

namespace tavli {
namespace {

/// Walks every order of moves that begins with those that were made.
class RouteFinder {
 public:
  RouteFinder(const Rules& rules, const Position& position, Dice dice, std::span<const Move> made)
      : made_(made) {
    for (const Position& after : legal_plays(rules, position, dice)) {
      if (outcome_of(after)) continue;
      if (legal_.empty()) length_ = moves_of(rules, position, dice, after).size();
      legal_.insert(after.hash());
    }
  }

  /// Whether a legal play lies this way.
  template <class Turn>
  bool walk(const Turn& turn, const std::vector<int>& dice) {
    const std::size_t done = moves_.size();
    if (done > 0 && done <= made_.size()) positions_.push_back(turn.position());
    bool legal = false;
    if (turn.game_over() ||
        (done == length_ && legal_.contains(turn.position().flipped().hash()))) {
      legal = done >= made_.size();
    } else {
      for (std::size_t i = 0; i < dice.size(); ++i) {
        if (i == 0 || dice[i] != dice[i - 1]) legal |= try_die(turn, dice, i);
      }
    }
    if (legal) note(dice);
    if (done > 0 && done <= made_.size()) positions_.pop_back();
    return legal;
  }

  PlaySoFar result() {
    for (auto& [ends, route] : routes_) found_->routes.push_back(std::move(route));
    return *std::move(found_);
  }

 private:
  template <class Turn>
  bool try_die(const Turn& turn, std::vector<int> dice, std::size_t index) {
    const int die = dice[index];
    dice.erase(dice.begin() + index);
    const std::size_t done = moves_.size();
    bool legal = false;
    for (const Point from : turn.sources(die)) {
      if (done < made_.size() &&
          (from != made_[done].from || destination(from, die) != made_[done].to))
        continue;
      Turn next = turn;
      moves_.push_back(next.move(from, die));
      legal |= walk(next, dice);
      moves_.pop_back();
    }
    return legal;
  }

  void note(const std::vector<int>& dice) {
    if (moves_.size() == made_.size()) found_ = {positions_, dice, {}};
    if (moves_.size() <= made_.size()) return;
    const Route route(moves_.begin() + made_.size(), moves_.end());
    if (std::ranges::adjacent_find(route, [](Move a, Move b) { return a.to != b.from; }) !=
        route.end())
      return;
    const auto cost = [](const Route& r) {
      return std::pair(r.size(), std::ranges::count(r, true, &Move::hits));
    };
    const auto [known, is_new] =
        routes_.emplace(std::pair(-route.front().from, -route.back().to), route);
    if (!is_new && cost(route) < cost(known->second)) known->second = route;
  }

  std::span<const Move> made_;
  std::unordered_set<std::uint64_t> legal_;  // The plays that do not end the game,
  std::size_t length_ = 0;                   // and how many moves each has.
  std::vector<Move> moves_;
  std::vector<Position> positions_;
  std::optional<PlaySoFar> found_;
  std::map<std::pair<Point, Point>, Route> routes_;
};

}  // namespace

std::optional<PlaySoFar> play_so_far(const Rules& rules, const Position& position, Dice dice,
                                     std::span<const Move> moves) {
  RouteFinder finder(rules, position, dice, moves);
  const std::vector<int> all =
      dice.is_double() ? std::vector(4, dice.high()) : std::vector{dice.high(), dice.low()};
  const bool legal =
      with_turn(rules, position, [&](const auto& start) { return finder.walk(start, all); });
  return legal ? std::optional(finder.result()) : std::nullopt;
}

}  // namespace tavli
