#include "eval/contest/contest_folder.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/notation/game_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_writer.hpp"

namespace tavli::eval {
namespace {

using nlohmann::json;

constexpr int kContestVersion = 2;
constexpr const char* kSetupFile = "contest.json";
constexpr const char* kPairsFile = "pairs.jsonl";

/// The settings that cannot change, each under the name of its option.
json fixed_settings(const ContestSetup& setup) {
  const Terms& terms = setup.terms;
  json settings = {{"game", json::array()},
                   {"opening", name_of(terms.rules.opening)},
                   {"seed", terms.seed},
                   {"to", terms.match_length},
                   {"for", terms.for_match ? "match" : "points"},
                   {"sprt", terms.sprt ? json{terms.sprt->low, terms.sprt->high} : json()},
                   {"gauntlet", terms.gauntlet},
                   {"no-luck", !setup.luck},
                   {"movetime", setup.movetime}};
  for (const Game game : terms.games) settings["game"].push_back(name_of(game));
  for (const Game game : kGames) {
    settings[std::string(description_of(game).option.name)] = terms.rules.options[game];
  }
  return settings;
}

json write_setup(const ContestSetup& setup) {
  return {{"format", "tavli-contest"},
          {"version", kContestVersion},
          {"players", setup.players},
          {"identities", setup.identities},
          {"count", setup.terms.count == kNoLimit ? json() : json(setup.terms.count)},
          {"settings", fixed_settings(setup)}};
}

ContestSetup read_setup(const json& file) {
  if (file.at("version").get<int>() > kContestVersion) {
    throw InputError("it was made by a newer tavli");
  }
  ContestSetup setup;
  file.at("players").get_to(setup.players);
  file.at("identities").get_to(setup.identities);
  Terms& terms = setup.terms;
  if (!file.at("count").is_null()) file.at("count").get_to(terms.count);
  const json& settings = file.at("settings");
  for (const json& name : settings.at("game")) {
    terms.games.push_back(parse_game(name.get<std::string>()));
  }
  for (const Game game : kGames) {
    terms.rules.options[game] =
        settings.value(std::string(description_of(game).option.name), false);
  }
  terms.rules.opening = parse_opening(settings.at("opening").get<std::string>());
  settings.at("seed").get_to(terms.seed);
  settings.at("to").get_to(terms.match_length);
  terms.for_match = settings.value("for", "points") == "match";
  if (const json& sprt = settings.at("sprt"); !sprt.is_null()) {
    terms.sprt = {sprt.at(0), sprt.at(1)};
  }
  settings.at("gauntlet").get_to(terms.gauntlet);
  setup.luck = !settings.at("no-luck").get<bool>();
  settings.at("movetime").get_to(setup.movetime);
  if (setup.players.size() != setup.identities.size() || terms.games.empty()) {
    throw InputError("it is damaged");
  }
  return setup;
}

void check_unchanged(const ContestSetup& before, const ContestSetup& now) {
  const json old_settings = fixed_settings(before);
  const json new_settings = fixed_settings(now);
  for (const auto& [name, value] : new_settings.items()) {
    if (value == old_settings.at(name)) continue;
    throw InputError("cannot resume: --{} was {} and is now {}", name, old_settings.at(name).dump(),
                     value.dump());
  }
  if (before.players.size() != now.players.size()) {
    throw InputError("cannot resume: there were {} players, not {}", before.players.size(),
                     now.players.size());
  }
  for (std::size_t i = 0; i < now.players.size(); ++i) {
    const auto in_play = [&](const ContestSetup& setup) {
      return identity_in(setup.identities[i], now.terms.games);
    };
    if (in_play(before) == in_play(now)) continue;
    throw InputError("cannot resume: player {} was {} ({}) and is now {} ({})", i + 1,
                     quote(before.players[i]), before.identities[i], quote(now.players[i]),
                     now.identities[i]);
  }
  if (now.terms.count < before.terms.count && before.terms.count != kNoLimit) {
    throw InputError("cannot resume: --{} was {}, and can only be raised",
                     now.terms.match_length > 0 ? "matches" : "games", before.terms.count);
  }
  // The odd match at the end was saved as a whole pair.
  if (now.terms.match_length > 0 && before.terms.count % 2 == 1 && before.terms.count != kNoLimit &&
      now.terms.count != before.terms.count) {
    throw InputError("cannot resume: --matches was {}, and only an even number can be raised",
                     before.terms.count);
  }
}

json write_pair(PairId id, const PairResult& pair) {
  json games = json::array();
  for (const GameResult& game : pair.games) {
    games.push_back(
        {{"outcome", name_of(game.outcome)}, {"luck", game.luck}, {"win_luck", game.win_luck}});
    if (game.match_luck != 0) games.back()["match_luck"] = game.match_luck;
  }
  return {{"pairing", id.pairing},       {"pair", id.index},
          {"games", std::move(games)},   {"matches_won", pair.matches_won},
          {"decisions", pair.decisions}, {"seconds", pair.seconds}};
}

PairResult read_pair(const json& line) {
  PairResult pair;
  for (const json& game : line.at("games")) {
    const auto* outcome = std::ranges::find(kOutcomes, game.at("outcome").get<std::string>(),
                                            [](Outcome o) { return name_of(o); });
    if (outcome == kOutcomes.end()) throw std::out_of_range("no such outcome");
    pair.games.push_back(
        {*outcome, game.at("luck"), game.at("win_luck"), game.value("match_luck", 0.0)});
  }
  if (pair.games.empty()) throw std::out_of_range("no games");
  line.at("matches_won").get_to(pair.matches_won);
  line.at("decisions").get_to(pair.decisions);
  line.at("seconds").get_to(pair.seconds);
  return pair;
}

}  // namespace

ContestFolder::ContestFolder(Path path, bool resume) : path_(std::move(path)) {
  const std::string name = quote(path_.string());
  const bool started = std::filesystem::exists(path_ / kSetupFile);
  if (resume && !started) throw InputError("{} holds no match or tournament to resume", name);
  lock_.emplace(path_);
  if (!resume) {
    if (started) throw InputError("{} already holds results: add --resume to go on", name);
    if (has_files(path_)) throw InputError("{} is not empty: choose another --out", name);
    return;
  }
  const std::string file = quote((path_ / kSetupFile).string());
  const std::string text = read_file(path_ / kSetupFile, 1 << 20);
  try {
    stored_ = read_setup(json::parse(text));
  } catch (const json::exception&) {
    throw InputError("cannot resume from {}: it is damaged", file);
  } catch (const InputError& error) {
    throw InputError("cannot resume from {}: {}", file, error.what());
  }
}

void ContestFolder::open(const ContestSetup& setup, Contest& contest) {
  if (stored_) check_unchanged(*stored_, setup);
  if (!stored_ || stored_->terms.count != setup.terms.count) {
    replace_file(path_ / kSetupFile,
                 write_setup(setup).dump(2, ' ', false, json::error_handler_t::replace) + '\n');
  }
  std::filesystem::create_directory(path_ / "games");
  recover_log(path_ / kPairsFile, [&, number = 0](const std::string& text) mutable {
    ++number;
    try {
      const json line = json::parse(text);
      contest.record({line.at("pairing"), line.at("pair")}, read_pair(line));
    } catch (const std::exception&) {
      throw InputError("{}, line {}, is damaged: delete the line, and its pair is played again",
                       quote((path_ / kPairsFile).string()), number);
    }
  });
}

void ContestFolder::save(PairId id, const PlayedPair& pair) const {
  // The records come first, so that a pair in the log always has them.
  for (std::size_t i = 0; i < pair.records.size(); ++i) {
    const MatchRecord& record = pair.records[i];
    const std::string name = record.length > 0 ? fmt::format("{:06}-match", 2 * id.index + i + 1)
                                               : fmt::format("{:06}-{}", id.index + 1,
                                                             name_of(record.games[0].rules.game));
    replace_file(path_ / "games" / fmt::format("{}-{}.mat", id.pairing + 1, name),
                 write_mat(record), Sync::kNo);
  }
  append_line(path_ / kPairsFile, write_pair(id, pair.result).dump());
}

}  // namespace tavli::eval
