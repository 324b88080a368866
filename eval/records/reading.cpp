#include "eval/records/reading.hpp"

#include <algorithm>
#include <utility>

#include "engine/support/decoder.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/records/written.hpp"

namespace tavli::eval {
namespace {

WrittenMatch read_written(std::string text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\ufeff");
  const bool sgf = first != std::string::npos && text[first] == '(' &&
                   trim(text.substr(first + 1, 9)).starts_with(';');
  return sgf ? read_sgf(text) : read_mat(std::move(text));
}

ReadGame replayed(const WrittenGame& written, ReadGame game, const ReadingOptions& options) {
  const std::optional<Game> named = written.game ? written.game : options.game;
  game.backgammon = !named && !written.rules && !options.ban;
  Rules& rules = game.record.rules = written.rules.value_or(options.rules);
  rules.game = named.value_or(kBackgammon.game);
  rules.options[kBackgammon.game] |= game.backgammon;
  replay(written, game);
  return game;
}

/// A record that does not name its game, and breaks the rules of one, may be of another.
void suggest_another_game(const WrittenGame& written, ReadGame& game, ReadingOptions options) {
  std::map<std::size_t, std::vector<Game>> by_turns;
  for (const Game other : kGames) {
    options.game = other;
    const ReadGame tried = replayed(written, {}, options);
    const std::size_t turns = tried.record.turns.size();
    if (turns >= game.record.turns.size() + (tried.fault ? 4 : 1)) by_turns[turns].push_back(other);
  }
  if (by_turns.empty()) return;
  game.fault->message += "; it plays on as another game, so add --game " +
                         replace_all(format_games(by_turns.rbegin()->second), ",", " or --game ");
}

ReadGame with_players(const WrittenGame& written, ReadMatch& match) {
  ReadGame game;
  if (!match.games.empty()) game.names = match.games.back().names;
  game.number = written.number;
  game.score = written.score;
  for (const Seat seat : {0, 1}) {
    if (!written.names[seat].empty()) game.names[seat] = printable(written.names[seat]);
    if (is_utf8(written.names[seat]) || std::exchange(match.garbled, true)) continue;
    game.remarks.push_back(
        {written.line,
         "a name is not UTF-8: give the file's --encoding, such as cp1253 for Greek"});
  }
  if (game.names[0] == game.names[1]) game.names[1] += " (2)";
  return game;
}

}  // namespace

ReadMatch read_record(std::string bytes, const ReadingOptions& options) {
  if (std::optional<Decoder> decoder = Decoder::for_file(bytes, options.encoding)) {
    bytes = decoder->decode(bytes);
  }
  auto [match, games] = read_written(std::move(bytes));
  if (games.empty()) throw InputError("it is not a match record: there is no game in it");
  for (const WrittenGame& written : games) {
    ReadGame game = replayed(written, with_players(written, match), options);
    if (game.fault && !written.game && !options.game) suggest_another_game(written, game, options);
    match.games.push_back(std::move(game));
  }
  const WrittenGame& last = games.back();
  match.stops_short = last.score && last.points > 0 &&
                      std::int64_t{last.points} + std::ranges::max(*last.score) < match.length;
  return std::move(match);
}

}  // namespace tavli::eval
