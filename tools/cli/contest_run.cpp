#include "tools/cli/contest_run.hpp"

#include <algorithm>
#include <map>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/contest/contest.hpp"
#include "eval/contest/contest_folder.hpp"
#include "tools/cli/contest_models.hpp"
#include "tools/cli/signals.hpp"
#include "tools/output/contest_page.hpp"
#include "tools/output/json.hpp"

namespace tavli::tools {
namespace {

void warn_of_twins(const std::vector<eval::Entrant>& entrants, const eval::Terms& terms) {
  std::map<std::string, std::string> names;
  for (const eval::Entrant& entrant : entrants) {
    if (entrant.identity == "random") continue;
    const auto [twin, is_new] =
        names.emplace(eval::identity_in(entrant.identity, terms.games), entrant.name);
    if (!is_new)
      tell(fmt::format("warning: {} and {} are identical: {}", quote(twin->second),
                       quote(entrant.name), twin->first));
  }
}

class ContestRun {
 public:
  explicit ContestRun(const ContestOptions& options) : options_(options), models_(options.out) {}

  int run() {
    if (!options_.merged.empty()) return merge();
    if (options_.resume) folder_.emplace(options_.out);
    setup_ = options_.setup_over(folder_ ? std::optional(folder_->setup()) : std::nullopt);
    check_against_folder();
    if (folder_ && options_.players.empty()) {
      // A result needs no players, so no command is run for it.
      const eval::Scoreboard board = folder_->read_board(setup_);
      if (board.finished()) return report(board, std::nullopt);
    }
    const std::vector<eval::Entrant> entrants = enter();
    if (setup_.terms.games.empty()) setup_.terms.games = eval::common_games(entrants);
    check_against_folder();
    eval::Contest contest(folder_ ? folder_->read_board(setup_) : setup_.empty_board(), entrants,
                          setup_.luck ? models_.open("builtin") : eval::Evaluators());
    // Only now, so that a mistake above leaves no folder behind.
    if (!options_.out.empty()) keep_setup();
    warn_of_twins(entrants, setup_.terms);
    const std::optional<eval::Fault> fault = play(contest);
    return report(contest.board(), fault);
  }

 private:
  int merge() {
    folder_.emplace(eval::ContestFolder::merge(options_.merged, options_.out));
    setup_ = folder_->setup();
    return report(folder_->read_board(setup_), std::nullopt);
  }

  void check_against_folder() const {
    try {
      if (folder_) eval::check_same_contest(folder_->setup(), setup_);
    } catch (const InputError& error) {
      throw InputError("cannot resume: {}", error.what());
    }
  }

  /// Makes the entrants, and notes in the setup what identifies them.
  std::vector<eval::Entrant> enter() {
    eval::PlayerContext context{
        .open_models = [this](const std::string& source) { return models_.open(source); },
        .movetime = setup_.movetime,
        .for_match = setup_.terms.for_match,
        .engine_ply = setup_.engine_ply,
        .gnubg_triples = setup_.gnubg_triples,
        .has_copy = [this](const std::string& source) { return models_.has_copy(source); }};
    context.timeout = options_.timeout.value_or(context.timeout);
    const std::vector<std::string> names = setup_.names();
    std::vector<eval::Entrant> entrants;
    for (eval::ListedPlayer& player : setup_.players) {
      const std::size_t place = entrants.size() + 1;
      std::error_code ignored;
      context.directory =
          std::filesystem::is_directory(player.directory, ignored) ? player.directory : Path();
      if (options_.log_engines)
        context.log_prefix = Path(options_.out) / "logs" / fmt::format("player-{}", place);
      if (const auto command = eval::player_command(player.text);
          command && !player.identity.empty()) {
        tell(fmt::format("running the command that {} has for player {}: {}", quote(options_.out),
                         place, *command));
      }
      eval::Entrant& entrant = entrants.emplace_back(eval::parse_entrant(player.text, context));
      entrant.name = names[place - 1];
      player.identity = entrant.identity;
      player.fingerprint = entrant.fingerprint;
    }
    return entrants;
  }

  void keep_setup() {
    if (folder_) {
      // An engine that has failed to say what it is may not pass for another the next time.
      const std::vector<eval::ListedPlayer>& stored = folder_->setup().players;
      for (std::size_t i = 0; i < stored.size(); ++i) {
        if (setup_.players[i].fingerprint.empty())
          setup_.players[i].fingerprint = stored[i].fingerprint;
      }
      folder_->update(setup_);
    } else {
      folder_.emplace(options_.out, setup_);
    }
    models_.keep_copies();
    if (options_.log_engines) std::filesystem::create_directory(folder_->path() / "logs");
  }

  std::optional<eval::Fault> play(eval::Contest& contest) {
    signals_.emplace();
    ThreadPool pool(options_.threads.value_or(usable_cores()));
    const ContestReport so_far(options_.kind, setup_, contest.board());
    ProgressLine progress;
    const std::stop_callback announce(signals_->token(), [&] {
      progress.clear();
      tell("stopping after the plays in hand");
    });
    const auto observe = [&](eval::PairId id, const eval::PlayedPair& pair) {
      if (folder_) folder_->save(id, pair);
      for (const std::string& forfeit : pair.forfeits) {
        progress.clear();
        tell(forfeit + ", and forfeits the game");
      }
      progress.update([&] { return so_far.progress(); });
      return true;
    };
    return contest.run(pool, observe, signals_->token());
  }

  int report(const eval::Scoreboard& board, const std::optional<eval::Fault>& fault) const {
    const ContestKind kind = setup_.players.size() > 2 ? ContestKind::kTournament : options_.kind;
    const ContestReport result(kind, setup_, board);
    if (folder_) {
      refresh_file(folder_->path() / "table.csv", result.standings_csv());
      refresh_file(folder_->path() / "pairings.csv", result.pairings_csv());
      refresh_file(folder_->path() / "report.html", contest_page(setup_, board));
    }
    options_.json ? print_json(api::json_of(kind, setup_, board, fault)) : result.print_text();
    if (fault) tell(fault->what());
    if (!board.finished() && folder_) {
      tell(fmt::format("{}; to go on: tavli {} --out {} --resume",
                       options_.merged.empty() ? "stopped early" : "the shards lack some pairs",
                       kind == ContestKind::kMatch ? "match" : "tournament",
                       shell_word(options_.out)));
    } else if (!board.finished() && !fault) {
      tell("stopped early");
    }
    return board.finished() && !fault ? 0 : 1;
  }

  const ContestOptions& options_;
  ContestModels models_;
  std::optional<eval::ContestFolder> folder_;
  eval::ContestSetup setup_;
  std::optional<StopOnSignal> signals_;  // From the first game until the report is written.
};

}  // namespace

int run_contest(const ContestOptions& options) {
  options.check();
  return ContestRun(options).run();
}

}  // namespace tavli::tools
