#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "eval/records/match_state.hpp"
#include "tools/api/level.hpp"

namespace tavli::api {

inline constexpr eval::Seat kPerson = 0;
inline constexpr eval::Seat kEngine = 1;

/// How many plays a hint shows.
inline constexpr std::size_t kHintPlays = 5;

/// What is fixed when a sitting begins.
struct SittingTerms {
  Rules rules;
  /// By default one game, or in a match all: beginning with that of `from`, or else with Portes.
  std::vector<Game> games;
  int length = 0;  ///< The points of a match. With 0, each of the games is played once.
  std::uint64_t seed = 0;
  bool for_match = true;        ///< Or the engine, and its advice, go by points alone.
  bool two_people = false;      ///< Then the engine only advises.
  std::optional<Query> from{};  ///< Where the first game starts, with the person on roll.
};

/// What may change while it goes on.
struct Preferences {
  Level level = Level::kExpert;
  bool own_dice = false;  ///< They are given, from a real board.
  bool tutor = false;
  std::vector<std::string> models{};  ///< Their sources, for a front end to resume with.
};

/// The action that a sitting can take next, beside `undo`.
enum class Awaits { kNextGame, kStarter, kDice, kPlay, kEnginePlay, kNothing };

/// A person's game or match against the engine, one action at a time. An action that is not the one
/// awaited throws InputError, and changes nothing.
/// The dice follow from the seed and the turn, so neither undoing nor resuming changes them.
class Sitting {
 public:
  /// It begins its first game.
  explicit Sitting(SittingTerms terms);

  /// Reads what `text` wrote. Throws InputError.
  static Sitting from_text(std::string bytes, const std::string& encoding = "");
  /// A `.mat` record, with the rest in its comments.
  std::string text() const;

  Preferences preferences;
  const SittingTerms& terms() const { return terms_; }
  const eval::MatchRecord& record() const { return record_; }
  const eval::GameRecord& game() const { return record_.games.back(); }
  /// After the games that are finished.
  eval::MatchState state() const;

  Awaits awaits() const;
  /// Nothing while a starter is awaited.
  std::optional<eval::Seat> seat_on_roll() const;
  /// The dice of the throw that decides who has this turn, if there is one; the person's first.
  std::optional<std::array<int, 2>> opening_throw() const;
  /// The position on the board, with the dice once they are known.
  Question question() const;
  /// What a play of the person's loses, if the tutor is on and calls it a blunder.
  std::optional<float> tutors_warning(const Engine& engine, const Position& after) const;

  void begin_game();
  void name_starter(eval::Seat seat);
  void give_dice(Dice dice);
  /// A person's play, which is told by the position that it leads to.
  void play(const Position& after);
  void let_engine_play(const Engine& engine);
  /// The points for which the person on roll may give up: 2 if playing on is worth less than −1.
  int cost_of_resigning(const Engine& engine) const;
  void resign(const Engine& engine);

  /// Takes back the person's last choice and all that followed; with own dice, the last turn.
  /// False if this game has none.
  bool undo();

 private:
  void expect(Awaits action) const;
  bool is_over() const;
  bool is_person(eval::Seat seat) const { return terms_.two_people || seat == kPerson; }
  /// Whether the turn in hand is the first from a position that was set up.
  bool is_set_up() const {
    return terms_.from && record_.games.size() == 1 && game().turns.empty();
  }
  Random turn_random() const;
  std::optional<Dice> dice() const;
  void add_turn(const Position& after);

  SittingTerms terms_;
  eval::MatchRecord record_;
  // What was given for the turn in hand.
  std::optional<eval::Seat> starter_;
  std::optional<Dice> dice_;
};

}  // namespace tavli::api
