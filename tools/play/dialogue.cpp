#include "tools/play/dialogue.hpp"

#include <utility>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/analysis/analysis.hpp"
#include "tools/output/answer.hpp"
#include "tools/output/board.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

constexpr int kAdvicePly = 2;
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
std::string in_our_numbers(std::span<const Move> moves) {
  const auto place = [](Point point) {
    return point == kBar ? "bar" : point == kOff ? "off" : std::to_string(opposite(point));
  };
  std::string text;
  for (const Move& move : moves) {
    text += fmt::format("{}{}→{}", text.empty() ? "" : ", ", place(move.from), place(move.to));
  }
  return text;
}

}  // namespace

Dialogue::Dialogue(Sitting sitting, Path file, const ModelChoice& models, int threads)
    : sitting_(std::move(sitting)), file_(std::move(file)), models_(models), pool_(threads) {}

void Dialogue::run() {
  const std::string file = shell_word(file_.string());
  say("You play tavli at the level {}. Type help for help.\nThe game is saved as it goes, in {}",
      level_name(sitting_.level), file);
  try {
    while (!sitting_.is_over()) {
      sitting_.ensure_game();
      sitting_.save(file_);
      try {
        play_turn();
      } catch (const Undone&) {
        say("Taken back.");
      }
      sitting_.save(file_);
      if (sitting_.game().outcome()) show_result();
    }
  } catch (const Quit&) {
    say("\nTo go on: tavli play --resume --out {}", file);
    return;
  }
  const auto [ours, theirs] = sitting_.state().score();
  if (sitting_.record.length > 0) {
    say("{} the match, {} to {}.", ours > theirs ? "You win" : "You lose", ours, theirs);
  }
  say("To see your mistakes: tavli analyse {}", file);
}

void Dialogue::play_turn() {
  if (sitting_.game().turns.empty()) {
    say("\n{}",
        paint(fmt::format("Game {}: {}", sitting_.record.games.size(), title_of(rules().game)),
              Ink::kBold));
  }
  const std::optional<eval::Seat> on_roll = sitting_.seat_on_roll();
  const eval::Seat seat = on_roll ? *on_roll : throw_for_the_start();
  const Position position = sitting_.game().position();
  if (seat == kPerson) show_board();
  const Dice dice = sitting_.own_dice ? ask_dice(seat) : sitting_.dice();
  const Position after = seat == kPerson ? ask_play(position, dice) : engine_play(position, dice);
  sitting_.game().turns.push_back({seat, position, dice, after});
}

eval::Seat Dialogue::throw_for_the_start() {
  while (sitting_.own_dice) {
    const std::string answer = prompt("Who won the opening throw, me or tavli?");
    if (answer == "me" || answer == "tavli") return answer == "me" ? kPerson : kEngine;
  }
  const auto [ours, theirs] = sitting_.opening_throw();
  say("You throw {} and tavli {}, so {}.", ours, theirs,
      ours > theirs ? "you start" : "tavli starts");
  return ours > theirs ? kPerson : kEngine;
}

Dice Dialogue::ask_dice(eval::Seat seat) {
  for (;;) {
    try {
      return parse_dice(prompt(seat == kPerson ? "Your dice:" : "Dice for tavli:"));
    } catch (const InputError& error) {
      say("No: {}.", error.what());
    }
  }
}

Position Dialogue::ask_play(const Position& position, Dice dice) {
  if (const Plays legal = legal_plays(rules(), position, dice); legal.size() == 1) {
    say("You roll {} and {}.", format_dice(dice),
        legal[0] == position.flipped()
            ? "cannot move"
            : "must play " + format_play(rules(), position, dice, legal[0]));
    return legal[0];
  }
  Plays listed;
  for (;;) {
    const std::string answer = prompt(fmt::format("Your play for {}:", format_dice(dice)));
    if (answer == "list" || answer == "hint") {
      listed = show_choices(position, dice, answer == "hint");
      continue;
    }
    try {
      const std::optional<int> number = to_int(answer);
      if (number && listed.empty()) throw InputError("type list or hint first, to see the numbers");
      if (number && (*number < 1 || *number > std::ssize(listed))) {
        throw InputError("the list runs from 1 to {}", listed.size());
      }
      const Position after =
          number ? listed[*number - 1] : parse_play(rules(), position, dice, answer);
      if (!tutor_accepts(position, dice, after)) continue;
      say("You play {}.", format_play(rules(), position, dice, after));
      return after;
    } catch (const InputError& error) {
      say("No: {}.", error.what());
    }
  }
}

/// Returns the plays in the order shown.
Plays Dialogue::show_choices(const Position& position, Dice dice, bool rated) {
  if (!rated) {
    Plays plays = legal_plays(rules(), position, dice);
    for (std::size_t i = 0; i < plays.size(); ++i) {
      say("{:4}  {}", i + 1, format_play(rules(), position, dice, plays[i]));
    }
    return plays;
  }
  Answer answer{rules(), {rules().game, position, dice, false, ""}};
  Plays plays;
  for (const RatedPlay& play :
       Search(rules(), model(), {.ply = kAdvicePly}, &pool_).rank(position, dice, kHintPlays)) {
    if (plays.size() == kHintPlays) break;
    answer.plays.push_back({play.after, Worth{play.chances, play.ply}});
    plays.push_back(play.after);
  }
  answer.worth = answer.plays.front().worth;
  print(format_plays(answer));
  return plays;
}

bool Dialogue::tutor_accepts(const Position& position, Dice dice, const Position& after) {
  if (!sitting_.tutor) return true;
  const float loss =
      Search(rules(), model(), {.ply = kAdvicePly}, &pool_).review(position, dice, after).loss();
  if (loss < eval::kBlunderLoss) return true;
  say("Tutor: that is a blunder. It gives up {:.2f} points against the best play.", loss);
  const std::string answer = prompt("Play it anyway, yes or no?");
  return answer == "y" || answer == "yes";
}

Position Dialogue::engine_play(const Position& position, Dice dice) {
  const Position after = play_at_level(sitting_.level, rules(), model(), position, dice,
                                       sitting_.turn_random(), pool_);
  const std::vector<Move> moves = moves_of(rules(), position, dice, after);
  say("tavli rolls {} and {}.", format_dice(dice),
      moves.empty() ? "cannot move"
                    : fmt::format("plays {} (on your numbers: {})",
                                  paint(format_moves(moves), Ink::kBold), in_our_numbers(moves)));
  return after;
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
      sitting_.tutor = !sitting_.tutor;
      sitting_.save(file_);
      say("The tutor is {}.", sitting_.tutor ? "on" : "off");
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
    say("Both mothers are pinned: a tie.");
  } else {
    say("{} {}{}.", points > 0 ? "You win" : "tavli wins",
        std::abs(points) == 1 ? "1 point" : "2 points", by_mother ? ", by pinning the mother" : "");
  }
  if (sitting_.record.length == 0) return;
  const auto [ours, theirs] = sitting_.state().score();
  say("The match to {} stands at you {}, tavli {}.", sitting_.record.length, ours, theirs);
}

}  // namespace tavli::tools
