#include "tools/cli/contest_options.hpp"

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

std::vector<GamePosition> read_positions(const std::string& file, const std::string& encoding) {
  std::vector<GamePosition> positions;
  bool had_dice = false;
  LineReader reader(file, encoding);
  while (const std::optional<Line> line = reader.next()) {
    const std::string text = query_in_line(line->text);
    if (text.empty()) continue;
    try {
      if (positions.size() == eval::kMostPositions)
        throw InputError("the limit is {} positions", eval::kMostPositions);
      const Query query = parse_query(text);
      positions.push_back({query.game, query.position});
      had_dice |= query.dice.has_value();
    } catch (const InputError& error) {
      throw InputError("{}, line {}: {}", quote(file), line->number, error.what());
    }
  }
  if (positions.empty()) throw InputError("{} holds no position", quote(file));
  if (had_dice)
    tell(fmt::format("the dice in {} are ignored: each game starts before the roll", quote(file)));
  return positions;
}

}  // namespace

void ContestOptions::declare(Command& command) {
  command_ = command;
  command.words(
      "PLAYER", players,
      "SOURCE[,ply=N][,movetime=TIME][,filters=X][,for=points][,name=TEXT], where SOURCE is "
      "builtin, a model file, a training folder, several of those joined by +, random, "
      "heuristic, gnubg or exec:COMMAND");
  declare_terms(command);
  command.duration("--timeout", timeout, "How long another program may be silent (default: 30s)");
  command.option("--on-fault", "stop|forfeit",
                 "A faulty engine ends the run (default), or loses that game double",
                 [this](const std::string& value) {
                   if (value != "stop" && value != "forfeit")
                     throw InputError("--on-fault takes stop or forfeit, not {}", quote(value));
                   forfeit_ = value == "forfeit";
                 });
  command.text("--out", "DIR", out, "Keep the results, the games and a report here");
  command.flag("--log-engines", log_engines, "Keep each outside engine's dialogue in --out");
  command.flag("--resume", resume, "Play the games that --out still lacks");
  if (kind == ContestKind::kTournament)
    command.texts("--add", "PLAYER", added, "With --resume: a late entrant");
  command.list("--merge", "DIR", merged, "Join the folders of shards into --out, and play nothing");
  declare_encoding(command, encoding_);
  declare_threads(command, threads);
  declare_json(command, json);
}

void ContestOptions::declare_terms(Command& command) {
  command.option("--game", "GAME[,GAME]",
                 "Taken in turn, or all (default: the first two that every player knows)",
                 [this](const std::string& value) { games_ = parse_games(value); });
  command.text("--positions", "FILE", positions_,
               "Start each pair from the next position of this file");
  command.integer("--games", game_count_, 1, eval::kMostGames,
                  "Games for each pairing, rounded up to whole pairs (default: 1000)");
  command.option("--sprt", "LOW,HIGH",
                 "Play until a gain of LOW or of HIGH is shown: in points a game, or with --to in "
                 "the share of matches won, over a half",
                 [this](const std::string& value) { sprt_ = eval::Sprt::parse(value); });
  command.integer("--to", match_length_, 1, kLongestMatch, "Play matches to this many points");
  command.integer("--matches", match_count_, 1, eval::kMostGames,
                  "With --to: matches for each pairing (default: 100)");
  if (kind == ContestKind::kTournament)
    command.flag("--gauntlet", gauntlet_, "The first player meets each of the others");
  command.option("--shard", "K/N", "Play the K-th of N shares; it needs --seed and --out",
                 [this](const std::string& value) { shard_ = eval::Shard::parse(value); });
  command.flag("--no-luck", no_luck_, "Do not judge luck: quicker games, but more are needed");
  command.duration("--movetime", movetime_, "Time for a play, for players with no ply or time");
  rules_.declare(command);
  declare_seed(command, seed_);
}

void ContestOptions::check() const {
  for (const char* name : {"--resume", "--merge", "--shard", "--log-engines"}) {
    if (command_->was_given(name) && out.empty()) throw InputError("{} needs --out DIR", name);
  }
  if (!added.empty() && !resume)
    throw InputError("--add needs --resume, and the --out of a tournament");
  if (shard_ && !seed_ && !resume)
    throw InputError("--shard needs a --seed, the same for every shard");
  if (!merged.empty()) {
    if (!players.empty() || resume)
      throw InputError("--merge takes its players and settings from the shards");
    return;
  }
  if (resume && players.empty()) return;
  if (kind == ContestKind::kMatch && players.size() != 2)
    throw InputError("a match takes two players, not {}", players.size());
  if (players.size() < 2)
    throw InputError("a tournament takes 2 to {} players, not {}", eval::kMostPlayers,
                     players.size());
}

eval::ContestSetup ContestOptions::setup_over(
    const std::optional<eval::ContestSetup>& stored) const {
  eval::ContestSetup setup = stored.value_or(eval::ContestSetup());
  eval::Terms& terms = setup.terms;
  list_players(setup);
  if (!games_.empty()) terms.games = games_;
  if (sprt_) terms.sprt = sprt_;
  if (movetime_) setup.movetime = movetime_;
  terms.rules = rules_.over(terms.rules);
  terms.gauntlet |= gauntlet_;
  terms.shard = shard_.value_or(terms.shard);
  terms.forfeit = forfeit_.value_or(terms.forfeit);
  setup.luck &= !no_luck_;
  terms.seed = seed_.value_or(stored ? terms.seed : api::fresh_seed());
  terms.match_length = match_length_.value_or(terms.match_length);
  if (!stored) terms.for_match = terms.match_length > 0;
  eval::set_count(terms, game_count_, match_count_, !stored);
  if (!positions_.empty()) set_positions(terms);
  return setup;
}

void ContestOptions::list_players(eval::ContestSetup& setup) const {
  const auto listed = [](const std::string& text) {
    return eval::ListedPlayer{
        .text = text,
        .directory = eval::player_command(text) ? std::filesystem::current_path() : Path()};
  };
  std::vector<eval::ListedPlayer>& all = setup.players;
  // The command that began the contest names no late entrant.
  if (!players.empty() && players.size() + setup.terms.late != all.size())
    all.resize(players.size());
  std::ranges::transform(players, all.begin(), listed);
  const std::size_t first_late = all.size() - std::min<std::size_t>(setup.terms.late, all.size());
  for (const std::string& text : added) {
    // The same command, given again after a break, adds nobody twice.
    const auto again =
        std::ranges::find(all.begin() + first_late, all.end(), text, &eval::ListedPlayer::text);
    if (again != all.end()) continue;
    all.push_back(listed(text));
    ++setup.terms.late;
  }
  if (all.size() > eval::kMostPlayers) {
    throw InputError("a tournament takes 2 to {} players, not {}", eval::kMostPlayers, all.size());
  }
  if (kind == ContestKind::kMatch && all.size() != 2)
    throw InputError("{} holds a tournament, not a match", quote(out));
}

void ContestOptions::set_positions(eval::Terms& terms) const {
  if (terms.match_length > 0)
    throw InputError("--positions starts single games, so it does not go with --to");
  terms.positions = read_positions(positions_, encoding_);
  terms.games.clear();
  for (const Game game : kGames) {
    if (std::ranges::count(terms.positions, game, &GamePosition::game) == 0) continue;
    if (!games_.empty() && std::ranges::count(games_, game) == 0) {
      throw InputError("{} has {} positions, but --game is {}", quote(positions_), title_of(game),
                       format_games(games_));
    }
    terms.games.push_back(game);
  }
}

}  // namespace tavli::tools
