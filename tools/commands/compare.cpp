#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "eval/contest/contest.hpp"
#include "nn/files/model_source.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/comparison_report.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

struct CompareJob {
  static constexpr std::size_t kMostRuns = 8;

  std::vector<std::string> folders;
  std::int64_t games = 2000;
  std::string html;
  bool force = false;
  bool json = false;
  Rules rules;
  std::optional<int> ply;
  std::optional<std::uint64_t> seed;
  std::optional<int> threads;

  void declare(Command& command) {
    command.words("DIR", folders, "The folders of two or more training runs");
    command.integer("--games", games, 2, eval::kMostGames,
                    "Games for each two runs (default: 2000)");
    declare_ply(command, ply, 0);
    command.text("--html", "FILE", html, "Also write a page with the curves");
    command.flag("--force", force, "Let --html replace a file");
    declare_rules(command, rules);
    declare_seed(command, seed);
    declare_threads(command, threads);
    declare_json(command, json);
    command.examples({"tavli compare run wide --html runs.html"});
  }

  int run() const {
    if (folders.size() < 2 || folders.size() > kMostRuns) {
      throw InputError("compare takes 2 to {} training folders, not {}", kMostRuns, folders.size());
    }
    if (!html.empty()) refuse_to_overwrite(html, force, folders);
    RunComparison comparison{{}, {}, ply.value_or(0), seed.value_or(api::fresh_seed())};
    for (const std::string& folder : folders) {
      const Game game = comparison.runs.emplace_back(train::read_run(folder)).newest.network.game;
      const Game first = comparison.runs.front().newest.network.game;
      if (game == first) continue;
      throw InputError("{} is a {} run, but {} is a {} run", quote(folder), title_of(game),
                       quote(folders.front()), title_of(first));
    }
    comparison.scores = play(comparison);
    if (!html.empty()) replace_file(html, comparison_page(comparison));
    json ? print_comparison_json(comparison) : print_comparison_text(comparison);
    return 0;
  }

  std::vector<eval::Score> play(const RunComparison& comparison) const {
    std::vector<eval::Entrant> entrants;
    entrants.reserve(comparison.runs.size());
    for (const train::RunSummary& run : comparison.runs) {
      entrants.push_back(eval::search_entrant(run.name, {nn::make_evaluator(run.newest.network)},
                                              {.ply = comparison.ply}));
    }
    eval::Terms terms;
    terms.rules = rules;
    terms.games = {comparison.runs.front().newest.network.game};
    terms.seed = comparison.seed;
    terms.count = games;
    eval::Contest contest(terms, entrants, {nn::builtin_evaluator(terms.games.front())});
    ThreadPool pool(threads.value_or(usable_cores()));
    ProgressLine progress;
    const std::optional<eval::Fault> fault = contest.run(pool, [&](eval::PairId id, const auto&) {
      progress.update([&] { return progress_bar(static_cast<double>(id.index) / terms.pairs()); });
      return true;
    });
    if (fault) throw eval::Fault(*fault);
    return contest.board().scores();
  }
};

}  // namespace

void add_compare(Command& program) {
  program.add<CompareJob>("compare", "Show training runs side by side, and play their models");
}

}  // namespace tavli::tools
