#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "eval/analysis/analysis_page.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/analysis_report.hpp"
#include "tools/output/json.hpp"

namespace tavli::tools {
namespace {

struct AnalyseJob {
  std::vector<std::string> files;
  EngineOptions engine_options;
  Rules rules;
  std::optional<int> ply;
  std::optional<std::uint64_t> seed;
  std::string html;
  bool force = false;
  bool json = false;

  void declare(Command& command) {
    command.words("FILE", files, "Game records in the .mat format");
    declare_ply(command, ply, api::kUsualPly);
    command.text("--html", "FILE", html, "Also write a report with boards and equity curves");
    command.flag("--force", force, "Let --html replace a file");
    command.option("--game", "GAME", "For records that do not say (default: portes)",
                   [this](const std::string& value) { rules.game = parse_game(value); });
    declare_rules(command, rules);
    engine_options.declare(command);
    declare_seed(command, seed, "none, since a search throws no dice");
    declare_json(command, json);
    command.examples(
        {"tavli analyse game.mat --html game.html", "tavli analyse backgammon.mat --hit-and-run"});
  }

  int run() {
    if (files.empty()) throw InputError("no file given: name a .mat record");
    if (!html.empty()) refuse_to_overwrite(html, force);
    const api::Engine engine = engine_options.make_engine();
    std::vector<eval::MatchAnalysis> kept;
    bool faults = false;
    for (const std::string& file : files) {
      try {
        eval::MatchAnalysis match = analyse_file(engine, file);
        json ? print_json(api::json_of(match)) : print_analysis_text(match);
        faults |= report_faults(match);
        if (!html.empty()) kept.push_back(std::move(match));
      } catch (const InputError& error) {
        if (json) print_json({{"file", file}, {"error", error.what()}});
        tell(error.what());
        faults = true;
      }
      flush_output();
    }
    if (!kept.empty()) replace_file(html, eval::analysis_page(kept));
    return faults ? 2 : 0;
  }

  eval::MatchAnalysis analyse_file(const api::Engine& engine, const std::string& file) const {
    ProgressLine line;
    const auto show = [&](const Progress& now) {
      line.update([&] { return progress_bar(now.share); });
    };
    return engine.analyse(
        {file, read_file(file, eval::kMaxRecordBytes), rules, ply.value_or(api::kUsualPly)},
        {.on_progress = show});
  }

  /// Returns whether there were any.
  static bool report_faults(const eval::MatchAnalysis& match) {
    bool any = false;
    for (const eval::GameAnalysis& analysis : match.games) {
      const std::optional<eval::Problem>& problem = analysis.game.fault;
      if (!problem) continue;
      tell(fmt::format("{}, line {}, game {}: {}", quote(match.file), problem->line,
                       analysis.game.number, problem->message));
      any = true;
    }
    return any;
  }
};

}  // namespace

void add_analyse(Command& program) {
  program.add<AnalyseJob>("analyse", "Replay game records and mark the errors");
}

}  // namespace tavli::tools
