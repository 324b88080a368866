#include "engine/notation/query.hpp"

#include <algorithm>
#include <exception>
#include <vector>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

constexpr std::size_t kMaxQueryBytes = 1024;

Query query_from(const DecodedId& id) {
  const std::string_view ignored = id.has_cube && id.has_score ? "cube and score are"
                                   : id.has_cube               ? "cube is"
                                   : id.has_score              ? "score is"
                                                               : "";
  return {kBackgammon.game, id.position, id.dice, id.dice.has_value(),
          ignored.empty() ? "" : fmt::format("the ID's {} ignored", ignored)};
}

/// Whether the text before any colon is more likely a mistyped ID than a mistyped game.
bool looks_like_gnubg_id(std::string_view head) {
  const auto is_ascii_word = [](char c) { return c > ' ' && c != ','; };
  return head.size() >= 10 && head.size() <= 20 && std::ranges::all_of(head, is_ascii_word);
}

/// One way to cut a line into a position and dice.
struct Reading {
  std::string_view position;
  std::optional<std::string_view> dice;
};

/// The ways to cut the line, the likeliest last. At most one can be right, since a blank neither
/// parts two items of a side nor joins two digits.
std::vector<Reading> readings_of(std::string_view line) {
  std::vector<Reading> readings = {{line, std::nullopt}};
  for (std::size_t at = line.size(); at-- > 0;) {
    const bool word_ends = at > 0 && !trim(line.substr(at - 1, 1)).empty();
    if (!word_ends || !trim(line.substr(at, 1)).empty()) continue;
    const std::string_view position = line.substr(0, at);
    const bool unfinished = position.ends_with(',') || position.ends_with('/');
    if (looks_like_dice(line.substr(at)) && (!unfinished || position.size() <= 14)) {
      readings.push_back({position, line.substr(at)});
    }
  }
  return readings;
}

Query read(const Reading& reading) {
  Query query = parse_position(reading.position);
  if (reading.dice) {
    query.dice = parse_dice(*reading.dice);
    query.dice_from_id = false;
  }
  return query;
}

/// If the line is a good position and then something else, throws an error about the dice.
void blame_dice(std::string_view line) {
  for (const std::string_view word : split_words(line)) {
    const std::size_t end = word.data() + word.size() - line.data();
    const std::string_view rest = trim(line.substr(end));
    if (rest.empty() || rest.find_first_of(":/") != std::string_view::npos) continue;
    if (rest.starts_with(',')) continue;
    try {
      parse_position(line.substr(0, end));
    } catch (const InputError&) {
      continue;
    }
    parse_dice(rest);
  }
}

}  // namespace

Query parse_position(std::string_view text) {
  text = trim(text);
  if (text.empty()) throw InputError("no position given");
  const std::string_view head = trim(text.substr(0, text.find(':')));
  if (!find_game(head)) {
    if (to_lower(head).starts_with("xgid") || std::ranges::count(text, ':') > 2) {
      return query_from(parse_xgid(text));
    }
    if (looks_like_gnubg_id(head)) return query_from(parse_gnubg_id(text));
    throw InputError("unknown game or ID {}: expected {}, an XGID or a Position ID", quote(head),
                     replace_all(format_games(kGames), ",", ", "));
  }
  const auto [game, position] = parse_position_text(text);
  return {game, position, std::nullopt, false, ""};
}

Query parse_query(std::string_view line) {
  line = trim(line);
  if (line.size() > kMaxQueryBytes) {
    throw InputError("too long for a position: the limit is {} bytes", kMaxQueryBytes);
  }
  std::exception_ptr failure;
  for (const Reading& reading : readings_of(line)) {
    try {
      return read(reading);
    } catch (const InputError&) {
      failure = std::current_exception();
    }
  }
  blame_dice(line);
  std::rethrow_exception(failure);
}

}  // namespace tavli
