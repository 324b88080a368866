#pragma once

#include <array>
#include <cstddef>

/// The list of games, in the order of a Greek match: the type that has its rules, and its name.
#define TAVLI_GAMES(GAME) \
  GAME(Portes, portes)    \
  GAME(Plakoto, plakoto)  \
  GAME(Fevga, fevga)

namespace tavli {

#define TAVLI_ENUMERATOR(Type, name) k##Type,
enum class Game { TAVLI_GAMES(TAVLI_ENUMERATOR) };
inline constexpr std::array kGames = [] {
  using enum Game;
  return std::array{TAVLI_GAMES(TAVLI_ENUMERATOR)};
}();
#undef TAVLI_ENUMERATOR

/// Something for each game.
template <class T>
struct ByGame {
  std::array<T, kGames.size()> values{};

  constexpr T& operator[](Game game) { return values[static_cast<std::size_t>(game)]; }
  constexpr const T& operator[](Game game) const { return values[static_cast<std::size_t>(game)]; }
  friend constexpr bool operator==(const ByGame&, const ByGame&) = default;
};

}  // namespace tavli
