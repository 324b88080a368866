#pragma once

#include <string_view>

#include "engine/rules/games/fevga.hpp"
#include "engine/rules/games/plakoto.hpp"
#include "engine/rules/games/portes.hpp"
#include "engine/rules/rules.hpp"

// From a Game, which is a value, to the type that has its rules.

namespace tavli {

/// Calls `function` with an empty object of the game's type: the one place that branches on it.
template <class Function>
constexpr decltype(auto) with_game(Game game, const Function& function) {
  switch (game) {
#define TAVLI_CASE(Type, name) \
  case Game::k##Type: return function(Type());
    TAVLI_GAMES(TAVLI_CASE)
#undef TAVLI_CASE
  }
  __builtin_unreachable();
}

/// The same with the game's Turn, before its first move.
template <class Function>
constexpr decltype(auto) with_turn(const Rules& rules, const Position& position,
                                   const Function& function) {
  return with_game(rules.game, [&]<class G>(G /*game*/) {
    return function(typename G::Turn(position, rules.option_is_on()));
  });
}

constexpr const Description& description_of(Game game) {
  return *with_game(game, []<class G>(G /*game*/) { return &G::kDescription; });
}

constexpr std::string_view name_of(Game game) {
  return description_of(game).name;
}

constexpr std::string_view title_of(Game game) {
  return description_of(game).title;
}

constexpr Position starting_position(Game game) {
  return {description_of(game).start, description_of(game).start};
}

/// The opponent's number for my point, or for each of a set.
template <class Points>
constexpr Points across(Game game, Points points) {
  return with_game(game, [&]<class G>(G /*game*/) { return G::across(points); });
}

/// The points where the side on roll may not stop.
constexpr PointSet closed_points(Game game, const Position& position) {
  return with_game(game, [&]<class G>(G /*game*/) { return G::closed(position); });
}

/// Whether the sides can still hit, pin or block each other. Both need a checker left.
constexpr bool has_contact(Game game, const Position& position) {
  return with_game(game, [&]<class G>(G /*game*/) { return G::has_contact(position); });
}

/// The outcomes of an unfinished game that counting cannot rule out, for the side on roll.
/// Those left out are impossible whatever the dice and the play.
inline OutcomeSet possible_outcomes(Game game, const Position& position) {
  return with_game(game, [&]<class G>(G /*game*/) {
    return G::has_contact(position) ? G::outcomes_in_contact(position) : race_outcomes(position);
  });
}

}  // namespace tavli
