#pragma once

#include <string_view>

#include "eval/records/reading.hpp"

// A record as its format has it, before any rule is applied.

namespace tavli::eval {

struct Entry {
  enum class Kind {
    kRoll,
    kResignation,  ///< It ends the game, unless play goes on.
    kEnd,          ///< A win, a loss or a dropped double. `text` may name the Outcome for seat 0.
    kBoard,        ///< `text` is a position, with seat 0 first.
    kPosition,     ///< The same, with the starter first.
    kComment,
    kRowComment,
    kUnreadable,  ///< It is no fault after the end.
  };

  Kind kind = Kind::kRoll;
  std::int64_t line = 0;
  std::string text{};  ///< A roll's is its play.
  Seat seat = 0;
  std::string dice{};
};

struct WrittenGame {
  int number = 0;
  std::int64_t line = 0;
  std::array<std::string, 2> names{};
  std::optional<std::array<int, 2>> score{};
  std::optional<Game> game{};    ///< If it says that it is tavli.
  std::optional<Rules> rules{};  ///< The options, if it says.
  std::optional<Problem> fault{};
  std::vector<Entry> entries{};
  int points = 0;  ///< What its winner is said to get.
};

struct WrittenMatch {
  ReadMatch match;  ///< Without its games.
  std::vector<WrittenGame> games;
};

// These take UTF-8.
WrittenMatch read_mat(std::string text);
WrittenMatch read_sgf(std::string_view text);

/// Plays the entries into a game that has its rules and its names.
void replay(const WrittenGame& written, ReadGame& game);

}  // namespace tavli::eval
