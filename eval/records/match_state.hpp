#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/match/match_score.hpp"
#include "eval/records/record.hpp"

namespace tavli::eval {

/// The score of a match, and what the rules say of its next game: the games are taken in turn,
/// the winner of one starts the next, and a tie is played again from a new opening throw.
class MatchState {
 public:
  void add(Outcome for_seat_0) {
    const int points = points_of(for_seat_0);
    last_winner_.reset();
    if (points == 0) return;
    last_winner_ = points > 0 ? 0 : 1;
    score_[*last_winner_] += std::abs(points);
    ++decided_games_;
  }

  const std::array<int, 2>& score() const { return score_; }

  std::size_t decided_games() const { return decided_games_; }

  /// How the match stands for a seat in the next game; nothing if there is no such game.
  std::optional<MatchScore> score_for(Seat seat, int length, const std::vector<Game>& games) const {
    if (length == 0 || winner(length)) return std::nullopt;
    return {{length, score_[seat], score_[seat ^ 1], games, decided_games_ % games.size()}};
  }

  std::optional<Seat> winner(int length) const {
    return std::ranges::max(score_) >= length ? std::optional(score_[0] > score_[1] ? 0 : 1)
                                              : std::nullopt;
  }

  /// Who starts the next game; nothing if an opening throw decides.
  std::optional<Seat> starter() const { return last_winner_; }

  /// The rules of the next game. A starter who needs no opening throw rolls both dice.
  Rules next_rules(const Rules& table, std::span<const Game> games) const {
    Rules rules = table.for_game(games[decided_games_ % games.size()]);
    if (last_winner_) rules.opening = Opening::kReroll;
    return rules;
  }

 private:
  std::array<int, 2> score_{};
  std::size_t decided_games_ = 0;
  std::optional<Seat> last_winner_;
};

}  // namespace tavli::eval
