#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "eval/html/board_picture.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/query_options.hpp"
#include "tools/cli/signals.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

struct RateJob {
  static constexpr std::size_t kPlaysForPeople = 10;

  QueryOptions queries;
  EngineOptions engine_options;
  api::RateOptions options;
  std::optional<std::uint64_t> seed;
  std::string svg;
  bool force = false;

  void declare(Command& command) {
    queries.declare(command);
    queries.declare_rating(command);
    declare_ply(command, options.ply, api::kUsualPly);
    command.duration("--movetime", options.movetime,
                     "Search deeper until this time is up, like 500ms");
    command.integer(
        "--top", options.top, 1, api::kMostShown,
        "Plays to show, all at the full depth (default: 10; JSON has every play, at its own)");
    command.text("--svg", "FILE", svg, "Draw the position and its best play");
    command.flag("--force", force, "Let --svg replace a file");
    engine_options.declare(command);
    declare_seed(command, seed, "none, since a search throws no dice");
    command.examples({"tavli rate plakoto 65", "tavli rate portes 31 24/20",
                      "tavli rate portes:3x2,1,offx12/6,offx14",
                      "tavli rate XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:0:10 --ply 3",
                      "tavli rate fevga 55 --to 7 --score 5-6",
                      "tavli rate --file - --json --ply 0"});
  }

  int run() {
    if (!svg.empty() && queries.has_file()) {
      throw InputError("--svg draws one position, not a --file");
    }
    if (!svg.empty()) refuse_to_overwrite(svg, force, engine_options.inputs());
    if (!options.top && !queries.json()) options.top = kPlaysForPeople;
    const api::Engine engine = engine_options.make_engine();
    return queries.answer_all([&](const api::Question& question) {
      api::Answer answer = rate(engine, question);
      if (!svg.empty()) draw(answer);
      return answer;
    });
  }

  /// A long search shows its progress, and Ctrl-C gets what it has so far.
  api::Answer rate(const api::Engine& engine, const api::Question& question) const {
    if (!options.movetime && options.ply <= api::kUsualPly) return engine.rate(question, options);
    const StopOnSignal signals;
    ProgressLine line;
    const auto show = [&](const Progress& now) {
      line.update([&] { return fmt::format("{} ply {}", now.ply, progress_bar(now.share)); });
    };
    return engine.rate(question, options, {signals.token(), show});
  }

  void draw(const api::Answer& answer) const {
    const Query& query = answer.question.query;
    std::optional<Position> best;
    if (!answer.plays.empty()) best = answer.plays.front().after;
    replace_file(svg,
                 eval::board_picture(answer.question.rules(), query.position, query.dice, best));
  }
};

}  // namespace

void add_rate(Command& program) {
  program.add<RateJob>("rate", "Rate a position, or rank the plays of a roll");
}

}  // namespace tavli::tools
