#include <exception>
#include <set>

#include <fmt/ranges.h>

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
  eval::ReadingOptions reading;
  std::string player;
  std::optional<int> ply;
  std::optional<std::uint64_t> seed;
  std::string html;
  bool force = false;
  bool json = false;

  std::vector<eval::MatchAnalysis> kept;  // For the page.
  eval::Totals totals;
  std::size_t files_counted = 0;
  std::set<std::string> other_names;
  bool faults = false;

  void declare(Command& command) {
    command.words("FILE", files, "Game records: .mat, or GNU Backgammon's .sgf");
    declare_ply(command, ply, api::kUsualPly);
    command.text("--player", "NAME", player, "Only this player, with totals over all the files");
    command.text("--html", "FILE", html, "Also write a report with boards and equity curves");
    command.flag("--force", force, "Let --html replace a file");
    command.option("--game", "GAME", "For records that do not say (default: backgammon)",
                   [this](const std::string& value) { reading.game = parse_game(value); });
    command.flag("--no-hit-and-run", reading.ban, "The ban, for a record that does not say");
    declare_rules(command, reading.rules);
    declare_encoding(command, reading.encoding);
    engine_options.declare(command);
    declare_seed(command, seed, "none, since a search throws no dice");
    declare_json(command, json);
    command.examples(
        {"tavli analyse game.mat --html game.html", "tavli analyse club/*.mat --player Anna"});
  }

  void check() const {
    if (files.empty()) throw InputError("no file given: name a .mat or .sgf record");
    std::vector<std::string> inputs = engine_options.inputs();
    inputs.insert(inputs.end(), files.begin(), files.end());
    if (!html.empty()) refuse_to_overwrite(html, force, inputs);
  }

  int run() {
    check();
    const api::Engine engine = engine_options.make_engine();
    std::exception_ptr unheard;
    for (const std::string& file : files) {
      try {
        report(engine, file);
      } catch (const OutputError&) {
        // Nobody reads on, but the page is still wanted.
        if (html.empty()) throw;
        if (!unheard) unheard = std::current_exception();
      }
    }
    if (!kept.empty()) replace_file(html, eval::analysis_page(kept));
    if (unheard) std::rethrow_exception(unheard);
    report_totals();
    return faults ? 2 : 0;
  }

  void report(const api::Engine& engine, const std::string& file) {
    try {
      const eval::MatchAnalysis match = analyse_file(engine, file);
      if (eval::Totals(match).players().empty()) return pass_over(match);
      totals.add(match);
      ++files_counted;
      if (!html.empty()) kept.push_back(match);
      json ? print_json(api::json_of(match)) : print_analysis_text(match);
      report_faults(match);
    } catch (const InputError& error) {
      faults = true;
      tell(error.what());
      if (json) print_json({{"file", file}, {"error", error.what()}});
    }
    flush_output();
  }

  eval::MatchAnalysis analyse_file(const api::Engine& engine, const std::string& file) const {
    ProgressLine line;
    const auto show = [&](const Progress& now) {
      line.update([&] { return progress_bar(now.share); });
    };
    return engine.analyse({file, read_file(file, eval::kMaxRecordBytes), reading,
                           ply.value_or(api::kUsualPly), player},
                          {.on_progress = show});
  }

  void pass_over(const eval::MatchAnalysis& match) {
    for (const std::string& name : match.games.front().game.names) other_names.insert(quote(name));
    if (files.size() > 1)
      tell(fmt::format("{} does not play in {}", quote(player), quote(match.file)));
    report_faults(match);
  }

  void report_faults(const eval::MatchAnalysis& match) {
    if (match.garbled)
      tell(quote(match.file) + " has a name that is not UTF-8: give its --encoding");
    for (const eval::GameAnalysis& analysis : match.games) {
      const std::optional<eval::Problem>& problem = analysis.game.fault;
      if (!problem) continue;
      tell(fmt::format("{}, line {}, game {}: {}", quote(match.file), problem->line,
                       analysis.game.number, problem->message));
      faults = true;
    }
  }

  void report_totals() const {
    if (files_counted == 0 && !other_names.empty()) {
      throw InputError("no player is named {}: there are {}", quote(player),
                       fmt::join(other_names, ", "));
    }
    if (json && !player.empty()) {
      print_json({{"files", files_counted}, {"players", api::json_of(totals)}});
    } else if (!json && files_counted > 1) {
      print(paint(fmt::format("All {} files", files_counted), Ink::kBold) + "\n\n" +
            format_totals(totals));
    }
  }
};

}  // namespace

void add_analyse(Command& program) {
  program.add<AnalyseJob>("analyse", "Replay game records and mark the errors");
}

}  // namespace tavli::tools
