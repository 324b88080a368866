#include "tools/play/dialogue.hpp"

#include <algorithm>
#include <utility>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/watched.hpp"
#include "tools/output/answer_text.hpp"
#include "tools/output/board.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

using api::Awaits;
using api::kPerson;

constexpr std::size_t kRolledOutPlays = 3;
constexpr double kRolloutError = 0.01;

constexpr std::string_view kPlayHelp =
    R"(You are X, and move from 24 down to 1. Write a play like 24/18 13/11, 24-18, 24/13, 8/5(2),
bar/22 or 6/off. Or type:
  list     every legal play; then a number plays it
  hint     the best plays, likewise
  rollout  the same by playing games out; Ctrl-C ends it early
  undo     take back your last play
  resign   give up this game
  tutor    switch the warnings of blunders on or off
  board    show the board again
  quit     stop for now; the game is saved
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

Dialogue::Dialogue(api::Sitting sitting, SavedFile& file, const api::Engine& engine)
    : sitting_(std::move(sitting)), file_(file), engine_(engine) {}

void Dialogue::run() {
  const std::string file = shell_word(file_.path().string());
  say("{}. Type help for help.\nThe game is saved as it goes, in {}",
      sitting_.terms().two_people
          ? "Whoever is on roll is X"
          : fmt::format("You play tavli at the level {}", level_name(sitting_.preferences.level)),
      file);
  if (sitting_.game().turns.empty()) announce_game();
  try {
    while (sitting_.awaits() != Awaits::kNothing) {
      save();
      try {
        act();
      } catch (const Changed&) {
        save();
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
    say("{} the match, {} to {}.", does(ours > theirs ? 0 : 1, "win"), std::max(ours, theirs),
        std::min(ours, theirs));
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
  const Rules& rules = sitting_.game().rules;
  const std::string title = fmt::format("{} ({})", title_of(rules.game), describe_rules(rules));
  say("\n{}", paint(fmt::format("Game {}: {}", sitting_.record().games.size(), title), Ink::kBold));
  if (const auto dice = sitting_.opening_throw()) {
    say("{} {} and {} {}. {}.", does(0, "throw"), (*dice)[0], name(1), (*dice)[1],
        does(*sitting_.seat_on_roll(), "start"));
  }
}

void Dialogue::ask_starter() {
  const std::array answers = {name(0) == "You" ? "me" : name(0), name(1)};
  const std::string answer =
      prompt(fmt::format("Who won the opening throw, {} or {}?", answers[0], answers[1]));
  for (const eval::Seat seat : {0, 1}) {
    if (fold(answer) == fold(answers[seat])) return sitting_.name_starter(seat);
  }
}

void Dialogue::ask_dice() {
  const eval::Seat seat = *sitting_.seat_on_roll();
  const bool ours = sitting_.terms().two_people || seat == kPerson;
  if (ours) show_board();
  for (;;) {
    try {
      return sitting_.give_dice(
          parse_dice(prompt(name(seat) == "You" ? "Your dice:" : "Dice for " + name(seat) + ":")));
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
  const eval::Seat seat = *sitting_.seat_on_roll();
  if (legal.plays.size() == 1) {
    const api::PlayAnswer& only = legal.plays.front();
    say("{} {} and {}.", does(seat, "roll"), dice,
        only.after == query.position.flipped() ? "cannot move"
                                               : "must play " + legal.text_of(only));
    return sitting_.play(only.after);
  }
  Plays listed;
  for (;;) {
    const std::string answer = prompt(
        fmt::format("{} play for {}:", name(seat) == "You" ? "Your" : name(seat) + "'s", dice));
    if (answer == "list" || answer == "hint" || answer == "rollout") {
      try {
        listed = show_choices(answer);
      } catch (const Stopped&) {
        say("Stopped.");
      }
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
      say("{} {}.", does(seat, "play"), legal.text_of({after}));
      return sitting_.play(after);
    } catch (const InputError& error) {
      say("No: {}.", error.what());
    }
  }
}

/// Returns the plays in the order shown.
Plays Dialogue::show_choices(std::string_view kind) const {
  const api::Question question = sitting_.question();
  const bool rated = kind != "list";
  const api::Answer answer =
      kind == "rollout" ? watch_rollout(engine_, question,
                                        {.until_stderr = kRolloutError, .top = kRolledOutPlays})
      : rated           ? engine_.rate(question, {.top = api::kHintPlays})
                        : api::Engine::moves(question);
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

void Dialogue::offer_to_resign() {
  try {
    const int points = sitting_.cost_of_resigning(engine_);
    const std::string answer =
        prompt(fmt::format("That loses {}. Resign, yes or no?",
                           points == 1 ? "1 point" : "2 points, as the double is likely"));
    if (answer != "y" && answer != "yes") return;
    sitting_.resign(engine_);
    throw Changed();
  } catch (const InputError& error) {
    say("No: {}.", error.what());
  }
}

std::string Dialogue::name(eval::Seat seat) const {
  if (sitting_.terms().two_people) return sitting_.record().names[seat];
  return seat == kPerson ? "You" : "tavli";
}

std::string Dialogue::does(eval::Seat seat, std::string_view verb) const {
  return fmt::format("{} {}{}", name(seat), verb, name(seat) == "You" ? "" : "s");
}

void Dialogue::save() const {
  file_.save(sitting_.text());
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
      const bool undone = sitting_.undo();
      say("{}", undone ? "Taken back." : "There is nothing to take back in this game.");
      if (undone) throw Changed();
    } else if (answer == "resign") {
      offer_to_resign();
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
  const eval::Seat on_roll = sitting_.seat_on_roll().value_or(kPerson);
  const eval::Seat viewer = sitting_.terms().two_people ? on_roll : kPerson;
  say("\n{}",
      draw_board(game.rules.game, viewer == on_roll ? game.position() : game.position().flipped(),
                 name(viewer), name(viewer ^ 1)));
}

void Dialogue::show_result() const {
  const eval::GameRecord& game = sitting_.game();
  if (!game.given_up) show_board();
  const int points = points_of(*game.outcome());
  const bool by_mother = !game.given_up && !game.position().them.occupied().empty();
  if (points == 0) {
    say("Both mothers are pinned: a tie, so the game is played again.");
  } else {
    say("{} {}{}.", does(points > 0 ? 0 : 1, "win"), std::abs(points) == 1 ? "1 point" : "2 points",
        by_mother ? ", by pinning the mother" : "");
  }
  if (sitting_.terms().length == 0) return;
  const auto [ours, theirs] = sitting_.state().score();
  say("The match to {} stands at: {} {}, {} {}.", sitting_.terms().length, name(0), ours, name(1),
      theirs);
}

}  // namespace tavli::tools
