// A sitting as it is saved.

#include <utility>

#include "engine/notation/dice_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_writer.hpp"
#include "tools/api/sitting.hpp"

namespace tavli::api {
namespace {

std::string tag_in(const eval::ReadMatch& match, const std::string& key) {
  const auto tag = match.tags.find(key);
  return tag != match.tags.end() ? tag->second : "";
}

SittingTerms terms_in(const eval::ReadMatch& match) {
  const auto tag = [&](const std::string& key) { return tag_in(match, key); };
  if (tag("games").empty() || tag("seed").empty())
    throw InputError("it was not saved by tavli play");
  if (match.length < 0 || match.length > kLongestMatch) {
    throw InputError("a match is to at most {} points, not {}", kLongestMatch, match.length);
  }
  return {match.games.front().record.rules,
          parse_games(tag("games")),
          match.length,
          read_number<std::uint64_t>("its seed", tag("seed"), 0, ~std::uint64_t{0}),
          tag("for") == "match",
          tag("people") == "2",
          tag("from").empty() ? std::nullopt : std::optional(parse_query(tag("from")))};
}

}  // namespace

Sitting Sitting::from_text(std::string bytes, const std::string& encoding) {
  const eval::ReadMatch match = eval::read_record(std::move(bytes), {.encoding = encoding});
  if (match.garbled) throw InputError("a name is not UTF-8: give the file's --encoding");
  if (match.cut_comment) throw InputError("a comment is over {} bytes", LineReader::kMaxLineBytes);
  const auto tag = [&](const std::string& key) { return tag_in(match, key); };
  Sitting sitting(terms_in(match));
  Preferences& preferences = sitting.preferences;
  preferences = {parse_level(tag("level")), tag("dice") == "own", tag("tutor") == "on"};
  for (int n = 1; !tag(fmt::format("model {}", n)).empty(); ++n) {
    preferences.models.push_back(tag(fmt::format("model {}", n)));
  }
  eval::MatchRecord& record = sitting.record_;
  const std::array<std::string, 2> usual_names = record.names;
  record.heading = match.heading;
  record.games.clear();
  for (const eval::ReadGame& game : match.games) {
    if (game.fault) throw InputError("line {}: {}", game.fault->line, game.fault->message);
    if (!record.games.empty() && !record.games.back().outcome()) {
      throw InputError("game {} follows one that has not ended", game.number);
    }
    record.games.push_back(game.record);
    // A name that was changed in any one game holds for them all.
    for (const eval::Seat seat : {0, 1}) {
      if (game.score && game.names[seat] != usual_names[seat])
        record.names[seat] = game.names[seat];
    }
  }
  return sitting;
}

std::string Sitting::text() const {
  std::string text;
  const auto tag = [&](std::string_view key, const auto& value) {
    text += fmt::format("; [{} \"{}\"]\n", key, value);
  };
  tag("For", terms_.for_match ? "match" : "points");
  tag("Seed", terms_.seed);
  tag("Level", level_name(preferences.level));
  tag("Dice", preferences.own_dice ? "own" : "seed");
  tag("Tutor", preferences.tutor ? "on" : "off");
  if (terms_.two_people) tag("People", 2);
  if (const std::optional<Query>& from = terms_.from) {
    tag("From", format_position(from->game, from->position) +
                    (from->dice ? " " + format_dice(*from->dice) : ""));
  }
  for (std::size_t i = 0; i < preferences.models.size(); ++i) {
    tag(fmt::format("Model {}", i + 1), printable(preferences.models[i]));
  }
  return text + eval::write_mat(record_);
}

}  // namespace tavli::api
