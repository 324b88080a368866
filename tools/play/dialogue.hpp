#pragma once

#include <optional>
#include <string>

#include "engine/support/line_reader.hpp"
#include "tools/cli/options.hpp"
#include "tools/play/sitting.hpp"

namespace tavli::tools {

/// Plays a sitting in the terminal, and saves it after every turn.
class Dialogue {
 public:
  Dialogue(Sitting sitting, Path file, const ModelChoice& models, int threads);

  /// Until it is over, the person quits, or the input ends.
  void run();

 private:
  // What the person can ask for at any prompt. They unwind to the loop of turns.
  struct Quit {};
  struct Undone {};

  void play_turn();
  eval::Seat throw_for_the_start();
  Dice ask_dice(eval::Seat seat);
  Position ask_play(const Position& position, Dice dice);
  Plays show_choices(const Position& position, Dice dice, bool rated);
  bool tutor_accepts(const Position& position, Dice dice, const Position& after);
  Position engine_play(const Position& position, Dice dice);
  std::string prompt(const std::string& question);
  void show_board() const;
  void show_result() const;

  const Rules& rules() const { return sitting_.game().rules; }
  const Evaluator& model() const { return models_.for_game(rules().game); }

  Sitting sitting_;
  Path file_;
  const ModelChoice& models_;
  ThreadPool pool_;
  LineReader input_{"-"};
};

}  // namespace tavli::tools
