#include "engine/notation/query.hpp"

#include <algorithm>
#include <exception>
#include <utility>
#include <vector>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

constexpr std::size_t kMaxQueryBytes = 1024;
constexpr std::size_t kMaxPastedBytes = 1 << 16;

Query query_from(const DecodedId& id) {
  const std::string_view ignored = id.has_cube && id.has_score ? "cube and score are"
                                   : id.has_cube               ? "cube is"
                                   : id.has_score              ? "score is"
                                                               : "";
  return {kBackgammon.game,
          id.position,
          id.dice,
          id.dice.has_value(),
          ignored.empty() ? "" : fmt::format("the ID's {} ignored", ignored),
          true};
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

/// The ways to cut the line, the likeliest last.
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

Query read(const Reading& reading, Numbering numbering) {
  Query query = parse_position(reading.position, numbering);
  if (reading.dice) {
    query.dice = parse_dice(*reading.dice);
    query.dice_from_id = false;
  }
  return query;
}

/// If the line is a good position and then something else, throws an error about the dice.
void blame_dice(std::string_view line, Numbering numbering) {
  for (const std::string_view word : split_words(line)) {
    const std::size_t end = word.data() + word.size() - line.data();
    const std::string_view rest = trim(line.substr(end));
    if (rest.empty() || rest.find_first_of(":/") != std::string_view::npos) continue;
    if (rest.starts_with(',')) continue;
    try {
      parse_position(line.substr(0, end), numbering);
    } catch (const InputError&) {
      continue;
    }
    parse_dice(rest);
  }
}

/// Reads `POSITION [DICE]`. Only in a bear-off, which may leave out its checkers off, can two
/// readings be right: the last two points may be dice.
Query read_line(std::string_view line, Numbering numbering) {
  std::exception_ptr failure;
  std::vector<std::pair<Reading, Query>> right;
  for (const Reading& reading : readings_of(line)) {
    try {
      right.emplace_back(reading, read(reading, numbering));
    } catch (const InputError&) {
      failure = std::current_exception();
    }
  }
  if (right.empty()) {
    blame_dice(line, numbering);
    std::rethrow_exception(failure);
  }
  const auto& [reading, query] = right.back();
  if (right.size() > 1 && has_blanks_for_commas(reading.position)) {
    throw InputError(
        "{} may be dice or two more points: write dice like {}, and points with commas",
        quote(trim(*reading.dice)), format_dice(*query.dice));
  }
  return query;
}

bool starts_a_play(std::string_view word) {
  const std::string lower = to_lower(word);
  const std::size_t dash = lower.find_first_of("/-");
  const std::string from = lower.substr(0, dash);
  return lower == "pass" ||
         (dash != std::string::npos && (to_int(from) || from == "bar" || from == "b"));
}

/// Takes a word off the front, and the colon or equals sign and the blanks before it.
std::string_view take_value(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t:="), text.size()));
  const std::string_view value = text.substr(0, text.find_first_of(" \t\r\n"));
  text.remove_prefix(value.size());
  return value;
}

}  // namespace

Query parse_position(std::string_view text, Numbering numbering) {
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
  const auto [game, position] = parse_position_text(text, numbering);
  return {game, position, std::nullopt, false, ""};
}

Query parse_query(std::string_view text, Numbering numbering) {
  const std::string bare = text.size() <= kMaxPastedBytes ? bare_id(text) : "";
  const std::string_view line = trim(bare);
  if (line.size() > kMaxQueryBytes || text.size() > kMaxPastedBytes) {
    throw InputError("too long for a position: the limit is {} bytes", kMaxQueryBytes);
  }
  try {
    return read_line(line, numbering);
  } catch (const InputError&) {
    for (const std::string_view word : split_words(line)) {
      if (!starts_a_play(word)) continue;
      const std::size_t cut = word.data() - line.data();
      try {
        Query query = read_line(trim(line.substr(0, cut)), numbering);
        query.play = line.substr(cut);
        if (query.dice) return query;
      } catch (const InputError&) {
        continue;
      }
    }
    throw;
  }
}

void drop_dice(Query& query) {
  if (query.dice && !query.dice_from_id) throw InputError("give dice or --before-roll, not both");
  query.dice.reset();
}

std::string bare_id(std::string_view text) {
  std::string plain = replace_all(std::string(trim(text)), "\u00a0", " ");
  const std::string lower = to_lower(plain);
  std::string_view rest;
  const auto find = [&](std::string_view label) {
    const std::size_t at = lower.find(label);
    if (at != std::string::npos) rest = std::string_view(plain).substr(at + label.size());
    return at != std::string::npos;
  };
  std::string id;
  if (find("xgid=") || find("xgid:")) {
    id = "XGID=" + std::string(take_value(rest));
  } else if (find("position id") || find("gnubgid") || find("gnubg id")) {
    id = take_value(rest);
    if (find("match id")) id.append(":").append(take_value(rest));
  } else {
    return plain;
  }
  return plain.find_first_of("\r\n") == std::string::npos ? id.append(rest) : id;
}

std::string query_in_line(std::string_view line) {
  std::string text(line.substr(0, line.find('#')));
  // A spreadsheet parts cells with semicolons, but after a blank one starts a comment.
  text = replace_all(text.substr(0, (" " + text).find(" ;")), ";", " ");
  for (const char* mark : {"\"", "'", "“", "”", "‘", "’", "«", "»"}) {
    text = replace_all(replace_all(std::move(text), mark + std::string(","), " "), mark, " ");
  }
  text.erase(text.find_last_not_of(", \t") + 1);
  return std::string(trim(text));
}

}  // namespace tavli
