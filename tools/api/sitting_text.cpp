// A sitting as it is saved.

#include <utility>

#include "engine/notation/game_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_reader.hpp"
#include "eval/records/mat_writer.hpp"
#include "tools/api/sitting.hpp"

namespace tavli::api {

Sitting Sitting::from_text(std::string bytes) {
  const eval::ReadMatch match = eval::read_mat(std::move(bytes), {});
  const auto tag = [&](const std::string& key) -> const std::string& {
    if (!match.tags.contains(key)) throw InputError("it was not saved by tavli play");
    return match.tags.at(key);
  };
  if (match.length < 0 || match.length > kLongestMatch) {
    throw InputError("a match is to at most {} points, not {}", kLongestMatch, match.length);
  }
  Sitting sitting({match.games.front().record.rules, parse_games(tag("games")), match.length,
                   read_number<std::uint64_t>("its seed", tag("seed"), 0, ~std::uint64_t{0}),
                   match.tags.contains("for") && tag("for") == "match"});
  sitting.preferences = {parse_level(tag("level")), tag("dice") == "own", tag("tutor") == "on"};
  sitting.record_.games.clear();
  for (const eval::ReadGame& game : match.games) {
    if (game.fault) throw InputError("line {}: {}", game.fault->line, game.fault->message);
    sitting.record_.games.push_back(game.record);
  }
  return sitting;
}

std::string Sitting::text() const {
  return fmt::format(
      "; [For \"{}\"]\n; [Seed \"{}\"]\n; [Level \"{}\"]\n; [Dice \"{}\"]\n; [Tutor \"{}\"]\n{}",
      terms_.for_match ? "match" : "points", terms_.seed, level_name(preferences.level),
      preferences.own_dice ? "own" : "seed", preferences.tutor ? "on" : "off",
      eval::write_mat(record_));
}

}  // namespace tavli::api
