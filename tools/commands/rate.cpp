#include <algorithm>

#include "engine/search/search.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/interrupt.hpp"
#include "engine/support/text.hpp"
#include "eval/html/board_picture.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/query_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

struct RateJob {
  static constexpr int kDefaultPly = 2;
  static constexpr std::size_t kPlaysForPeople = 10;

  QueryOptions queries;
  ModelChoice models;
  std::optional<int> ply;
  std::optional<Seconds> movetime;
  std::optional<std::size_t> top;
  std::optional<int> threads;
  std::optional<std::uint64_t> seed;
  std::string svg;
  bool force = false;

  void declare(Command& command) {
    queries.declare(command);
    declare_ply(command, ply, kDefaultPly);
    command.duration("--movetime", movetime, "Search deeper until this time is up, like 500ms");
    command.integer("--top", top, 1, 10'000, "Plays to show (default: 10, or all in JSON)");
    command.text("--svg", "FILE", svg, "Draw the position and its best play");
    command.flag("--force", force, "Let --svg replace a file");
    models.declare(command);
    declare_threads(command, threads);
    declare_seed(command, seed, "none, since a search throws no dice");
    command.examples({"tavli rate plakoto 65", "tavli rate portes:3x2,1,offx12/6,offx14",
                      "tavli rate XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:0:10 --ply 3",
                      "tavli rate --file - --json --ply 0"});
  }

  int run() {
    if (!svg.empty() && queries.has_file()) {
      throw InputError("--svg draws one position, not a --file");
    }
    if (!svg.empty()) refuse_to_overwrite(svg, force);
    models.load();
    ThreadPool pool(threads.value_or(usable_cores()));
    return queries.answer_all([&](Answer& answer) {
      rate(answer, pool);
      if (!svg.empty()) draw(answer);
    });
  }

  void rate(Answer& answer, ThreadPool& pool) const {
    const Query& query = answer.query;
    const Evaluator& evaluator = models.for_game(query.game);
    Limits limits{.ply = ply.value_or(movetime ? kMaxPly : kDefaultPly), .time = movetime};
    // A long search shows its progress, and Ctrl-C gets what it has so far.
    std::optional<ProgressLine> progress;
    std::optional<InterruptGuard> guard;
    if (limits.ply > kDefaultPly) {
      progress.emplace();
      guard.emplace();
      limits.watch = [&](int at, double share) {
        progress->update([&] { return fmt::format("{} ply {}", at, progress_bar(share)); });
        return !interrupted();
      };
    }
    Search search(answer.rules, evaluator, limits, &pool);
    answer.model = evaluator.id();
    if (!query.dice) {
      const Rating rating = search.rate(query.position);
      answer.worth = {rating.chances, rating.ply};
      return;
    }
    // The runner-up gets the full depth too, so that the first gap is a fair one.
    const std::vector<RatedPlay> plays = search.rank(query.position, *query.dice, 2);
    const std::size_t shown =
        std::min(plays.size(), top.value_or(queries.json() ? plays.size() : kPlaysForPeople));
    for (const RatedPlay& play : std::span(plays).first(shown)) {
      answer.plays.push_back({play.after, Worth{play.chances, play.ply}});
    }
    answer.plays_left_out = plays.size() - shown;
    answer.worth = answer.plays.front().worth;
  }

  void draw(const Answer& answer) const {
    std::optional<Position> best;
    if (!answer.plays.empty()) best = answer.plays.front().after;
    replace_file(svg,
                 eval::board_picture(answer.rules, answer.query.position, answer.query.dice, best));
  }
};

}  // namespace

void add_rate(Command& program) {
  program.add<RateJob>("rate", "Rate a position, or rank the plays of a roll");
}

}  // namespace tavli::tools
