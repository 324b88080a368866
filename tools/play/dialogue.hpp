#pragma once

#include <string>

#include "engine/support/line_reader.hpp"
#include "engine/support/saved_file.hpp"
#include "tools/api/sitting.hpp"

namespace tavli::tools {

/// Plays a sitting in the terminal, and saves it after every turn.
class Dialogue {
 public:
  Dialogue(api::Sitting sitting, SavedFile& file, const api::Engine& engine);

  /// Until it is over, the person quits, or the input ends.
  void run();

 private:
  // What the person can ask for at any prompt. They unwind to the loop of actions.
  struct Quit {};
  struct Changed {};

  void act();
  void announce_game() const;
  void ask_starter();
  void ask_dice();
  void ask_play();
  Plays show_choices(std::string_view kind) const;
  void offer_to_resign();
  bool tutor_accepts(const Position& after);
  void let_engine_play();
  std::string prompt(const std::string& question);
  /// Who sits there, as the subject of a sentence.
  std::string name(eval::Seat seat) const;
  /// The same with a verb, such as `You win` or `tavli wins`.
  std::string does(eval::Seat seat, std::string_view verb) const;
  void save() const;
  void show_board() const;
  void show_result() const;

  api::Sitting sitting_;
  SavedFile& file_;
  const api::Engine& engine_;
  LineReader input_{"-"};
};

}  // namespace tavli::tools
