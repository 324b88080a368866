#include "tools/play/dialogue.hpp"

#include <utility>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/output/answer_text.hpp"
#include "tools/output/board.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

using api::Awaits;
using api::kEngine;
using api::kPerson;

constexpr std::size_t kHintPlays = 5;

constexpr std::string_view kPlayHelp =
    R"(You are X, and move from 24 down to 1. Write a play like 24/18 13/11, 24-18, 24/13, 8/5(2),
bar/22 or 6/off. Or type:
  list    every legal play; then a number plays it
  hint    the best plays, likewise
  undo    take back your last play
  tutor   switch the warnings of blunders on or off
  board   show the board again
  quit    stop for now; the game is saved
)";

template <class... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
  print(fmt::format(format, std::forward<Args>(args)...) + '\n');
}

/// The engine's moves in the numbers that the person sees on the board.
std::string in_our_numbers(Game game, std::span<const Move> moves) {
  const auto place = [game](Point point) {
    return point == kBar ? "bar" : point == kOff ? "off" : std::to_string(across(game, point));
  };
  std::string text;
  for (const Move& move : moves) {
    text += fmt::format("{}{}→{}", text.empty() ? "" : ", ", place(move.from), place(move.to));
  }
  return text;
}

}  // namespace

Dialogue::Dialogue(api::Sitting sitting, Path file, const api::Engine& engine)
    : sitting_(std::move(sitting)), file_(std::move(file)), engine_(engine) {}

void Dialogue::run() {
  const std::string file = shell_word(file_.string());
  say("You play tavli at the level {}. Type help for help.\nThe game is saved as it goes, in {}",
      level_name(sitting_.preferences.level), file);
  if (sitting_.game().turns.empty()) announce_game();
  try {
    while (sitting_.awaits() != Awaits::kNothing) {
      save();
      try {
        act();
      } catch (const Undone&) {
        say("Taken back.");
      }
      if (!sitting_.game().outcome()) continue;
      save();
      show_result();
    }
  } catch (const Quit&) {
    say("\nTo go on: tavli play --resume --out {}", file);
    return;
  }
  const auto [ours, theirs] = sitting_.state().score();
  if (sitting_.terms().length > 0) {
    say("{} the match, {} to {}.", ours > theirs ? "You win" : "You lose", ours, theirs);
  }
  say("To see your mistakes: tavli analyse {}", file);
}

void Dialogue::act() {
  switch (sitting_.awaits()) {
    case Awaits::kNextGame: sitting_.begin_game(); return announce_game();
    case Awaits::kStarter: return ask_starter();
    case Awaits::kDice: return ask_dice();
    case Awaits::kPlay: return ask_play();
    case Awaits::kEnginePlay: return let_engine_play();
    case Awaits::kNothing: return;
  }
}

void Dialogue::announce_game() const {
  const std::string_view title = title_of(sitting_.game().rules.game);
  say("\n{}", paint(fmt::format("Game {}: {}", sitting_.record().games.size(), title), Ink::kBold));
  if (const auto dice = sitting_.opening_throw()) {
    say("You throw {} and tavli {}, so {}.", (*dice)[0], (*dice)[1],
        sitting_.seat_on_roll() == kPerson ? "you start" : "tavli starts");
  }
}

void Dialogue::ask_starter() {
  const std::string answer = prompt("Who won the opening throw, me or tavli?");
  if (answer == "me" || answer == "tavli")
    sitting_.name_starter(answer == "me" ? kPerson : kEngine);
}

void Dialogue::ask_dice() {
  const bool ours = sitting_.seat_on_roll() == kPerson;
  if (ours) show_board();
  for (;;) {
    try {
      return sitting_.give_dice(parse_dice(prompt(ours ? "Your dice:" : "Dice for tavli:")));
    } catch (const InputError& error) {
      say("No: {}.", error.what());
    }
  }
}

void Dialogue::ask_play() {
  if (!sitting_.preferences.own_dice) show_board();
  const api::Answer legal = api::Engine::moves(sitting_.question());
  const Query& query = legal.question.query;
  const std::string dice = format_dice(*query.dice);
  if (legal.plays.size() == 1) {
    const api::PlayAnswer& only = legal.plays.front();
    say("You roll {} and {}.", dice,
        only.after == query.position.flipped() ? "cannot move"
                                               : "must play " + legal.text_of(only));
    return sitting_.play(only.after);
  }
  Plays listed;
  for (;;) {
    const std::string answer = prompt(fmt::format("Your play for {}:", dice));
    if (answer == "list" || answer == "hint") {
      listed = show_choices(answer == "hint");
      continue;
    }
    try {
      const std::optional<int> number = to_int(answer);
      if (number && listed.empty()) throw InputError("type list or hint first, to see the numbers");
      if (number && (*number < 1 || *number > std::ssize(listed))) {
        throw InputError("the list runs from 1 to {}", listed.size());
      }
      const Position after =
          number ? listed[*number - 1]
                 : parse_play(legal.question.rules(), query.position, *query.dice, answer);
      if (!tutor_accepts(after)) continue;
      say("You play {}.", legal.text_of({after}));
      return sitting_.play(after);
    } catch (const InputError& error) {
      say("No: {}.", error.what());
    }
  }
}

/// Returns the plays in the order shown.
Plays Dialogue::show_choices(bool rated) const {
  const api::Answer answer = rated ? engine_.rate(sitting_.question(), {.top = kHintPlays})
                                   : api::Engine::moves(sitting_.question());
  if (rated) print(format_plays(answer));
  Plays plays;
  for (const api::PlayAnswer& play : answer.plays) {
    plays.push_back(play.after);
    if (!rated) say("{:4}  {}", plays.size(), answer.text_of(play));
  }
  return plays;
}

bool Dialogue::tutor_accepts(const Position& after) {
  const std::optional<float> loss = sitting_.tutors_warning(engine_, after);
  if (!loss) return true;
  const std::optional<MatchScore> score = sitting_.question().score;
  const std::string cost =
      score ? fmt::format("{:.1f}% of the match", 100 * *loss * match_stakes(*score).unit)
            : fmt::format("{:.2f} points", *loss);
  say("Tutor: that is a blunder. It gives up {} against the best play.", cost);
  const std::string answer = prompt("Play it anyway, yes or no?");
  return answer == "y" || answer == "yes";
}

void Dialogue::let_engine_play() {
  sitting_.let_engine_play(engine_);
  const Rules& rules = sitting_.game().rules;
  const eval::TurnRecord& turn = sitting_.game().turns.back();
  const std::vector<Move> moves = moves_of(rules, turn.before, turn.dice, turn.after);
  say("tavli rolls {} and {}.", format_dice(turn.dice),
      moves.empty()
          ? "cannot move"
          : fmt::format("plays {} (on your numbers: {})", paint(format_moves(moves), Ink::kBold),
                        in_our_numbers(rules.game, moves)));
}

void Dialogue::save() const {
  replace_file(file_, sitting_.text());
}

/// The next line that is not one of the commands that work everywhere, in lower case.
std::string Dialogue::prompt(const std::string& question) {
  for (;;) {
    print(question + ' ');
    flush_output();
    const std::optional<Line> line = input_.next();
    std::string answer = line ? to_lower(trim(line->text)) : "quit";
    if (answer == "quit" || answer == "exit" || answer == "q") throw Quit();
    if (answer == "undo") {
      if (sitting_.undo()) throw Undone();
      say("There is nothing to take back in this game.");
    } else if (answer == "help" || answer == "?") {
      print(kPlayHelp);
    } else if (answer == "board") {
      show_board();
    } else if (answer == "tutor") {
      sitting_.preferences.tutor = !sitting_.preferences.tutor;
      save();
      say("The tutor is {}.", sitting_.preferences.tutor ? "on" : "off");
    } else if (!answer.empty()) {
      return answer;
    }
  }
}

void Dialogue::show_board() const {
  const eval::GameRecord& game = sitting_.game();
  const bool turned = sitting_.seat_on_roll() == kEngine;
  say("\n{}", draw_board(game.rules.game, turned ? game.position().flipped() : game.position(),
                         "you", "tavli"));
}

void Dialogue::show_result() const {
  show_board();
  const int points = points_of(*sitting_.game().outcome());
  const bool by_mother = !sitting_.game().position().them.occupied().empty();
  if (points == 0) {
    say("Both mothers are pinned: a tie, so the game is played again.");
  } else {
    say("{} {}{}.", points > 0 ? "You win" : "tavli wins",
        std::abs(points) == 1 ? "1 point" : "2 points", by_mother ? ", by pinning the mother" : "");
  }
  if (sitting_.terms().length == 0) return;
  const auto [ours, theirs] = sitting_.state().score();
  say("The match to {} stands at you {}, tavli {}.", sitting_.terms().length, ours, theirs);
}

}  // namespace tavli::tools
