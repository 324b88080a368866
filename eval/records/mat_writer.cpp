#include "eval/records/mat_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/game_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/rules/plays.hpp"
#include "engine/support/text.hpp"
#include "eval/records/match_state.hpp"

namespace tavli::eval {
namespace {

/// The format has no escapes, so its own punctuation becomes a look-alike.
std::string mat_name(std::string_view name) {
  std::string text = replace_all(printable(name), ":", "\u2236");
  return replace_all(replace_all(std::move(text), ";", "\u037e"), "\"", "\u2033");
}

/// Single moves in numbers, with 25 for the bar and 0 for off, which every importer reads.
std::string mat_turn(const Rules& rules, const TurnRecord& turn) {
  std::string text = format_dice(turn.dice) + ":";
  for (const Move& move : moves_of(rules, turn.before, turn.dice, turn.after)) {
    text += fmt::format(" {}/{}{}", move.from, move.to, move.hits ? "*" : "");
  }
  return text;
}

std::string mat_rules(const Rules& rules) {
  const std::vector<std::string_view> words = option_names(rules);
  return words.empty() ? "standard" : fmt::format("{}", fmt::join(words, " "));
}

std::string mat_rows(const GameRecord& game) {
  std::string text;
  auto comment = game.comments.begin();
  // Those after the last turn stay there, even if turns have been taken back.
  const auto add_comments = [&](std::size_t turns) {
    for (;
         comment != game.comments.end() && (comment->turns <= turns || turns == game.turns.size());
         ++comment) {
      const bool joins = comment->ends_a_row && !text.empty() && comment->turns <= turns;
      if (joins) text.back() = ' ';
      text += comment->text + '\n';
    }
  };
  add_comments(0);
  for (std::size_t turn = 0, number = 1; turn < game.turns.size(); ++number) {
    std::array<std::string, 2> entries;
    for (const Seat seat : {0, 1}) {
      if (turn < game.turns.size() && game.turns[turn].seat == seat) {
        entries[seat] = mat_turn(game.rules, game.turns[turn++]);
      }
    }
    const std::string row = fmt::format("{:3}) {:<32} {}", number, entries[0], entries[1]);
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
    add_comments(turn);
  }
  return text;
}

std::string mat_result(Outcome outcome, bool given_up) {
  const int points = points_of(outcome);
  std::string tag =
      points == 0 || given_up ? fmt::format("; [Result \"{}\"]\n", name_of(outcome)) : "";
  if (points == 0) return tag;
  return tag + fmt::format("{:{}}Wins {} point{}\n", "", points > 0 ? 6 : 39, std::abs(points),
                           std::abs(points) > 1 ? "s" : "");
}

}  // namespace

std::string write_mat(const MatchRecord& match) {
  const std::array names = {mat_name(match.names[0]), mat_name(match.names[1])};
  std::string text = fmt::format("; [Tavli \"{}\"]\n", kRecordVersion);
  if (!match.order.empty()) text += fmt::format("; [Games \"{}\"]\n", format_games(match.order));
  for (const std::string& line : match.heading) text += line + '\n';
  MatchState state;
  for (std::size_t i = 0; i < match.games.size(); ++i) {
    const GameRecord& game = match.games[i];
    if (i == 0) text += fmt::format("\n {} point match\n", match.length);
    text += fmt::format("\n; [Variation \"{}\"]\n; [Rules \"{}\"]\n Game {}\n",
                        title_of(game.rules.game), mat_rules(game.rules), i + 1);
    text += fmt::format(" {:<36} {} : {}\n", fmt::format("{} : {}", names[0], state.score()[0]),
                        names[1], state.score()[1]);
    if (game.start)
      text += fmt::format("; [Position \"{}\"]\n", format_position(game.rules.game, *game.start));
    text += mat_rows(game);
    if (const std::optional<Outcome> outcome = game.outcome()) {
      text += mat_result(*outcome, game.given_up.has_value());
      state.add(*outcome);
    }
  }
  return text;
}

}  // namespace tavli::eval
