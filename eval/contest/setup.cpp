#include "eval/contest/setup.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "engine/match/match_table.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::eval {
namespace {

using nlohmann::json;

constexpr int kContestVersion = 2;

/// The settings that cannot change, each under the name of its option.
json fixed_settings(const ContestSetup& setup) {
  const Terms& terms = setup.terms;
  json settings = {
      {"game", json::array()},
      {"positions", json::array()},
      {"opening", name_of(terms.rules.opening)},
      {"seed", terms.seed},
      {"to", terms.match_length},
      {"for", terms.for_match ? "match" : "points"},
      {"sprt", terms.sprt ? json{terms.sprt->low, terms.sprt->high} : json()},
      {"gauntlet", terms.gauntlet},
      {"shard", fmt::format("{}/{}", terms.shard.index + 1, terms.shard.count)},
      {"no-luck", !setup.luck},
      {"engine-ply", setup.engine_ply ? json(*setup.engine_ply) : json()},
      {"gnubg-triples", setup.gnubg_triples},
      {"movetime", setup.movetime ? fmt::format("{:.3f}ms", setup.movetime->count() * 1e3) : ""}};
  for (const Game game : terms.games) settings["game"].push_back(name_of(game));
  for (const auto& [game, position] : terms.positions)
    settings["positions"].push_back(format_position(game, position));
  for (const Game game : kGames)
    settings[std::string(description_of(game).option.name)] = terms.rules.options[game];
  return settings;
}

void read_settings(const json& settings, ContestSetup& setup) {
  Terms& terms = setup.terms;
  for (const json& name : settings.at("game"))
    terms.games.push_back(parse_game(name.get<std::string>()));
  for (const json& text : settings.value("positions", json::array())) {
    terms.positions.push_back(parse_position_text(text.get<std::string>()));
  }
  for (const Game game : kGames) {
    terms.rules.options[game] =
        settings.value(std::string(description_of(game).option.name), false);
  }
  terms.rules.opening = parse_opening(settings.at("opening").get<std::string>());
  settings.at("seed").get_to(terms.seed);
  settings.at("to").get_to(terms.match_length);
  terms.for_match = settings.value("for", "points") == "match";
  if (const json& sprt = settings.at("sprt"); !sprt.is_null())
    terms.sprt = {sprt.at(0), sprt.at(1)};
  settings.at("gauntlet").get_to(terms.gauntlet);
  terms.shard = Shard::parse(settings.value("shard", "1/1"));
  setup.luck = !settings.at("no-luck").get<bool>();
  setup.gnubg_triples = settings.value("gnubg-triples", true);
  if (const json ply = settings.value("engine-ply", json(0)); !ply.is_null())
    setup.engine_ply = ply.get<int>();
  if (const auto time = settings.at("movetime").get<std::string>(); !time.empty())
    setup.movetime = parse_duration(time);
}

bool is_sound(const ContestSetup& setup) {
  const Terms& terms = setup.terms;
  const auto is_played = [&](const GamePosition& start) {
    return std::ranges::count(terms.games, start.game) > 0;
  };
  return setup.players.size() <= kMostPlayers && terms.late >= 0 &&
         std::ssize(setup.players) - terms.late >= 2 && !terms.games.empty() && terms.count > 0 &&
         terms.count <= kNoLimit && terms.match_length >= 0 &&
         terms.match_length <= kLongestMatch && std::ranges::all_of(terms.positions, is_played);
}

void check_same_player(const ListedPlayer& before, const ListedPlayer& now, std::size_t place,
                       const Terms& terms) {
  if (now.identity.empty()) return;
  if (identity_in(before.identity, terms.games) != identity_in(now.identity, terms.games)) {
    throw InputError("player {} was {} ({}) and is now {} ({})", place, quote(before.text),
                     before.identity, quote(now.text), now.identity);
  }
  if (!before.fingerprint.empty() && !now.fingerprint.empty() &&
      before.fingerprint != now.fingerprint) {
    throw InputError(
        "the program of player {}, {}, or its model has been replaced: it was {} and is now {}",
        place, quote(now.text), before.fingerprint, now.fingerprint);
  }
}

}  // namespace

std::vector<std::string> ContestSetup::names() const {
  std::vector<std::string> all;
  std::set<std::string> taken;
  for (const ListedPlayer& player : players) {
    const std::string own = player_name(player.text);
    all.push_back(own);
    for (int number = 2; !taken.insert(all.back()).second; ++number)
      all.back() = fmt::format("{} ({})", own, number);
  }
  return all;
}

std::string write_setup(const ContestSetup& setup) {
  json file = {{"format", "tavli-contest"},
               {"version", kContestVersion},
               {"late", setup.terms.late},
               {"count", setup.terms.count == kNoLimit ? json() : json(setup.terms.count)},
               {"on-fault", setup.terms.forfeit ? "forfeit" : "stop"},
               {"settings", fixed_settings(setup)}};
  for (const ListedPlayer& player : setup.players) {
    file["players"].push_back(player.text);
    file["identities"].push_back(player.identity);
    file["fingerprints"].push_back(player.fingerprint);
    file["directories"].push_back(player.directory.string());
  }
  return file.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

ContestSetup read_setup(std::string_view text) {
  ContestSetup setup;
  try {
    const json file = json::parse(text);
    const int version = file.at("version");
    if (version > kContestVersion) throw InputError("it was made by a newer tavli");
    setup.pairs_have_sums = version > 1;
    for (std::size_t i = 0; i < file.at("players").size(); ++i) {
      const auto field = [&](const char* key) {
        return file.contains(key) ? file.at(key).at(i).get<std::string>() : "";
      };
      setup.players.push_back({field("players"), printable(field("identities")),
                               printable(field("fingerprints")), field("directories")});
    }
    if (!file.at("count").is_null()) file.at("count").get_to(setup.terms.count);
    setup.terms.late = file.value("late", 0);
    setup.terms.forfeit = file.value("on-fault", "stop") == "forfeit";
    read_settings(file.at("settings"), setup);
  } catch (const json::exception&) {
    throw InputError("it is damaged");
  }
  if (!is_sound(setup)) throw InputError("it is damaged");
  return setup;
}

void check_same_contest(const ContestSetup& before, const ContestSetup& now) {
  const json old_settings = fixed_settings(before);
  const json new_settings = fixed_settings(now);
  for (const auto& [name, value] : new_settings.items()) {
    if (value == old_settings.at(name)) continue;
    if (name == "positions") throw InputError("--positions has other positions than it had");
    throw InputError("--{} was {} and is now {}", name, old_settings.at(name).dump(), value.dump());
  }
  if (std::ssize(now.players) - std::ssize(before.players) != now.terms.late - before.terms.late ||
      now.players.size() < before.players.size()) {
    throw InputError("there were {} players, not {}", before.players.size(), now.players.size());
  }
  for (std::size_t i = 0; i < before.players.size(); ++i)
    check_same_player(before.players[i], now.players[i], i + 1, now.terms);
  const std::int64_t count = before.terms.count;
  if (count == kNoLimit || now.terms.count == count) return;
  const bool matches = now.terms.match_length > 0;
  if (now.terms.count < count)
    throw InputError("--{} was {}, and can only be raised", matches ? "matches" : "games", count);
  // The odd match at the end was saved as a whole pair.
  if (matches && count % 2 == 1)
    throw InputError("--matches was {}, and only an even number can be raised", count);
}

}  // namespace tavli::eval
