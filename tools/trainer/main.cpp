// `tavli train`. It is a program of its own, since only it links LibTorch and MPI.

#include <algorithm>
#include <csignal>

#include "engine/support/error.hpp"
#include "engine/support/interrupt.hpp"
#include "engine/support/text.hpp"
#include "nn/files/model_source.hpp"
#include "tools/cli/options.hpp"
#include "tools/output/terminal.hpp"
#include "tools/trainer/options.hpp"
#include "train/run/run.hpp"

namespace tavli::tools {
namespace {

using Arguments = std::vector<std::string>;

std::optional<int> parse(const Arguments& arguments, TrainOptions& options) {
  return parse_command_line("tavli train", "Train a model by self-play.", arguments,
                            [&](Command& command) { options.declare(command); });
}

/// Settles the plan of a new run, and returns the model that it starts from.
nn::Model plan_new_run(TrainOptions& options, int threads) {
  if (!options.game) throw InputError("no game given: portes or plakoto");
  train::Plan& plan = options.plan;
  train::Recipe& recipe = plan.recipe;
  if (!options.time && !options.games) options.time = std::chrono::hours(1);
  if (options.time) recipe.fit_to(*options.time, threads);
  std::optional<nn::Model> parent;
  if (!plan.from.empty()) {
    parent = nn::load_model(plan.from, *options.game);
    recipe.shape = parent->network.shape();
    recipe.sampled_games = recipe.averaged_games = 0;
    recipe.learning_rate /= 4;  // The full rate would first undo much of what it has learnt.
  }
  if (options.time) {
    plan.checkpoint_seconds = std::clamp(options.time->count() / 10, 5.0, plan.checkpoint_seconds);
  }
  recipe.seed = fresh_seed();
  recipe.round_games = std::max(recipe.round_games, 8 * threads);
  // One thread learns. At this reuse it keeps up with the rest, which would otherwise wait.
  recipe.reuse = std::clamp(8.0 / std::max(threads - 1, 1), 1.0, recipe.reuse);
  options.apply();

  const Random random = random_for(recipe, train::Purpose::kWeights);
  if (!parent) return {nn::random_network(*options.game, recipe.shape, random), {}};
  parent->provenance.parent = nn::hash_of(parent->network);
  return {nn::grown(parent->network, recipe.shape, random), parent->provenance};
}

std::string describe(const train::Strength& strength) {
  return fmt::format("{:+.3f} ± {:.3f}", strength.points.value, strength.points.error);
}

std::string describe(const train::Metrics& metrics) {
  std::string text =
      fmt::format("{:>6}  {} games  {:.0f}/s", format_duration(Seconds(metrics.seconds)),
                  metrics.games, metrics.games_per_second);
  if (metrics.losses) text += fmt::format("  loss {:.5f}", metrics.losses->main);
  text += fmt::format("  {} left", format_duration(Seconds(metrics.seconds_left)));
  if (metrics.strength) {
    text += fmt::format("  {} against {}", describe(*metrics.strength), printable(metrics.against));
  }
  return text;
}

/// Trains, and says how it ended. Returns the exit status.
int see_through(train::Run& run, train::Crew& crew, const TrainOptions& options) {
  const auto say = [&](const std::string& text) { options.json ? tell(text) : print(text + '\n'); };
  const std::string out = options.out;
  const std::string resume = fmt::format("tavli train {} --out {} --resume",
                                         name_of(options.plan.recipe.rules.game), shell_word(out));
  if (run.finished()) {
    say("The run in " + quote(out) + " is finished. A larger --time or --games extends it.");
    return 0;
  }
  ProgressLine progress;
  const train::Listener listener{
      [&](const std::string& message) {
        progress.clear();
        tell(message);
      },
      [&](const train::Metrics& metrics) { progress.update([&] { return describe(metrics); }); },
      [&](const train::Metrics& metrics) {
        progress.clear();
        print((options.json ? to_json_text(metrics) : describe(metrics)) + '\n');
        flush_output();
      }};
  tell(fmt::format("training {} on {} threads with seed {}; {} shows how it goes",
                   title_of(options.plan.recipe.rules.game), crew.size(), options.plan.recipe.seed,
                   quote((Path(out) / "report.html").string())));
  try {
    run.train(crew, listener);
  } catch (const train::Diverged& error) {
    throw std::runtime_error(fmt::format(
        "training has diverged: {}; the last checkpoint stands, so try a lower --learning-rate: {}",
        error.what(), resume));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}; the last checkpoint stands; to go on: {}", error.what(), resume));
  }
  if (!run.finished()) {
    tell("stopped and saved; to go on: " + resume);
    return 1;
  }
  const train::Strength strength = run.against_builtin(crew);
  say(fmt::format("The new model, {}, scores {} points a game against the built-in one ({} games).",
                  quote((Path(out) / nn::kNewestModelFile).string()), describe(strength),
                  strength.games));
  return 0;
}

int start_run(TrainOptions& options, train::Crew& crew) {
  const nn::Model start = plan_new_run(options, crew.size());
  train::Yardstick yardstick(options.plan.against, options.plan.recipe);
  train::RunFolder folder(options.out, false);
  train::Run run(options.plan, start, std::move(yardstick), folder);
  return see_through(run, crew, options);
}

/// The command line is read again, this time over the stored plan.
int resume_run(const Arguments& arguments, const Path& out, train::Crew& crew) {
  train::RunFolder folder(out, true);
  std::optional<nn::TensorFile> checkpoint = folder.load_checkpoint(tell);
  const train::Plan before = train::Run::plan_of(*checkpoint);
  TrainOptions options;
  options.plan = before;
  parse(arguments, options);
  options.apply();
  // A new limit replaces the old one, also if that was of the other kind.
  if (options.plan.games != before.games && !options.time) options.plan.seconds = 0;
  if (options.plan.seconds != before.seconds && !options.games) options.plan.games = 0;
  const std::vector<std::string> changes = describe_changes(before, options.plan);
  train::Run run(options.plan, *checkpoint, {options.plan.against, options.plan.recipe}, folder);
  checkpoint.reset();
  for (const std::string& change : changes) {
    tell(change + (run.finished() ? ", but nothing is left to train, so it is not kept" : ""));
  }
  return see_through(run, crew, options);
}

int run_trainer(const Arguments& arguments) {
  TrainOptions options;
  if (const std::optional<int> status = parse(arguments, options)) return *status;
  if (options.out.empty()) throw InputError("--out DIR is needed: the folder for the run");
  // A full quota or a closed pipe must be an error to report, not a sudden end.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);

  train::Cluster cluster;
  const InterruptGuard guard;
  train::Crew crew(cluster, options.threads.value_or(train::Cluster::default_threads()));
  if (cluster.rank() != 0) {
    crew.serve();
    return 0;
  }
  const int status =
      options.resume ? resume_run(arguments, options.out, crew) : start_run(options, crew);
  crew.dismiss();
  return status;
}

}  // namespace
}  // namespace tavli::tools

int main(int argc, char** argv) {
  using namespace tavli::tools;
  return report_errors([&] { return run_trainer({argv + 1, argv + argc}); });
}
