#include "tools/cli/contest_options.hpp"

#include <algorithm>

#include "engine/match/match_table.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/contest_models.hpp"
#include "tools/cli/signals.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

constexpr std::size_t kMostPlayers = 100;
constexpr std::int64_t kDefaultGames = 1000;
constexpr std::int64_t kDefaultMatches = 100;

/// The first two games that every entrant can play. If there is none, the contest says who cannot.
std::vector<Game> common_games(const std::vector<eval::Entrant>& entrants) {
  std::vector<Game> games;
  for (const Game game : kGames) {
    const auto knows = [&](const eval::Entrant& e) {
      return std::ranges::count(e.games, game) > 0;
    };
    if (games.size() < 2 && std::ranges::all_of(entrants, knows)) games.push_back(game);
  }
  return games.empty() ? entrants.front().games : games;
}

}  // namespace

void ContestOptions::declare(Command& command) {
  command.words(
      "PLAYER", players_,
      "SOURCE[,ply=N][,movetime=TIME][,for=points][,name=TEXT], where SOURCE is builtin, a model "
      "file, a training folder, several of those joined by +, random, heuristic, gnubg or "
      "exec:COMMAND");
  command.option("--game", "GAME[,GAME]",
                 "Taken in turn (default: the first two that every player knows); or all",
                 [this](const std::string& value) { games_ = parse_games(value); });
  command.integer("--games", game_count_, 1, kMostGames,
                  "Games for each pairing, rounded up to whole pairs (default: 1000)");
  command.option("--sprt", "LOW,HIGH",
                 "Play until a gain of LOW or of HIGH is shown: in points a game, or with --to in "
                 "the share of matches won, over a half",
                 [this](const std::string& value) { sprt_ = eval::Sprt::parse(value); });
  command.integer("--to", match_length_, 1, kLongestMatch, "Play matches to this many points");
  command.integer("--matches", match_count_, 1, kMostGames,
                  "With --to: matches for each pairing (default: 100)");
  if (kind_ == ContestKind::kTournament) {
    command.flag("--gauntlet", gauntlet_, "The first player meets each of the others");
  }
  command.flag("--no-luck", no_luck_, "Do not judge luck: quicker games, but more are needed");
  command.duration("--movetime", movetime_, "Time for a play, for players with no ply or time");
  command.duration("--timeout", timeout_, "How long another program may be silent (default: 30s)");
  command.text("--out", "DIR", out_, "Keep the results, the games and the table here");
  command.flag("--resume", resume_, "Play the games that --out still lacks");
  rules_.declare(command);
  declare_seed(command, seed_);
  declare_threads(command, threads_);
  declare_json(command, json_);
}

void ContestOptions::check_options() const {
  if (resume_ && out_.empty()) throw InputError("--resume needs --out DIR");
  if (resume_ && players_.empty()) return;
  if (kind_ == ContestKind::kMatch && players_.size() != 2) {
    throw InputError("a match takes two players, not {}", players_.size());
  }
  if (players_.size() < 2 || players_.size() > kMostPlayers) {
    throw InputError("a tournament takes 2 to {} players, not {}", kMostPlayers, players_.size());
  }
}

/// The options that were given, laid over a stored setup or an empty one.
eval::ContestSetup ContestOptions::setup_over(eval::ContestSetup setup, bool stored) const {
  eval::Terms& terms = setup.terms;
  if (!players_.empty()) setup.players = players_;
  if (!games_.empty()) terms.games = games_;
  if (sprt_) terms.sprt = sprt_;
  if (movetime_) setup.movetime = fmt::format("{:g}ms", movetime_->count() * 1e3);
  terms.rules = rules_.over(terms.rules);
  terms.gauntlet |= gauntlet_;
  setup.luck &= !no_luck_;
  terms.seed = seed_.value_or(stored ? terms.seed : fresh_seed());
  terms.match_length = match_length_.value_or(terms.match_length);

  const bool matches = terms.match_length > 0;
  if (!stored) terms.for_match = matches;
  if (terms.for_match && terms.sprt && std::max(-terms.sprt->low, terms.sprt->high) >= 0.5) {
    throw InputError(
        "with --to, --sprt takes gains in the share of matches won, over a half: like 0,0.02");
  }
  if (matches && game_count_) throw InputError("with --to, give --matches and not --games");
  if (!matches && match_count_) throw InputError("--matches needs --to POINTS");
  if (!stored && !terms.sprt) terms.count = matches ? kDefaultMatches : kDefaultGames;
  if (game_count_) terms.count = *game_count_ + *game_count_ % 2;
  if (match_count_) terms.count = *match_count_;
  return setup;
}

int ContestOptions::run() {
  check_options();
  std::optional<eval::ContestFolder> folder;
  if (resume_) folder.emplace(out_, true);
  eval::ContestSetup setup =
      setup_over(folder ? *folder->stored_setup() : eval::ContestSetup(), resume_);
  if (kind_ == ContestKind::kMatch && setup.players.size() != 2) {
    throw InputError("{} holds a tournament, not a match", quote(out_));
  }

  ContestModels models(out_);
  eval::PlayerContext context{[&](const std::string& source) { return models.open(source); }};
  context.for_match = setup.terms.for_match;
  context.timeout = timeout_.value_or(context.timeout);
  if (!setup.movetime.empty()) context.movetime = parse_duration(setup.movetime);
  std::vector<eval::Entrant> entrants;
  setup.identities.clear();
  for (const std::string& player : setup.players) {
    entrants.push_back(eval::parse_entrant(player, context));
    setup.identities.push_back(entrants.back().identity);
  }
  eval::make_names_distinct(entrants);
  if (setup.terms.games.empty()) setup.terms.games = common_games(entrants);
  eval::Contest contest(setup.terms, entrants,
                        setup.luck ? models.open("builtin") : eval::Evaluators());

  // Only now, so that a mistake above leaves no folder behind.
  if (!folder && !out_.empty()) folder.emplace(out_, false);
  if (folder) {
    folder->open(setup, contest);
    models.keep_copies();
  }
  return play(contest, folder ? &*folder : nullptr);
}

int ContestOptions::play(eval::Contest& contest, const eval::ContestFolder* folder) const {
  const StopOnSignal signals;
  ThreadPool pool(threads_.value_or(usable_cores()));
  const ContestReport report(kind_, contest);
  ProgressLine progress;
  const std::optional<eval::Fault> fault =
      contest.run(pool, [&](eval::PairId id, const eval::PlayedPair& pair) {
        if (folder != nullptr) folder->save(id, pair);
        progress.update([&] { return report.progress(); });
        return !signals.token().stop_requested();
      });
  progress.clear();

  if (folder != nullptr) {
    refresh_file(folder->path() / "table.csv", report.standings_csv());
    refresh_file(folder->path() / "pairings.csv", report.pairings_csv());
  }
  json_ ? report.print_json(fault) : report.print_text();
  if (fault) tell(fault->what());
  if (!contest.finished() && folder != nullptr) {
    tell(fmt::format("stopped early; to go on: tavli {} --out {} --resume",
                     kind_ == ContestKind::kMatch ? "match" : "tournament", shell_word(out_)));
  } else if (!contest.finished() && !fault) {
    tell("stopped early");
  }
  return contest.finished() && !fault ? 0 : 1;
}

}  // namespace tavli::tools
