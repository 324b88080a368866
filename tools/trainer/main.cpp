// `tavli train`. It is a program of its own, since only it links LibTorch and MPI.

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/model_source.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/signals.hpp"
#include "tools/output/terminal.hpp"
#include "tools/trainer/options.hpp"
#include "train/loop/run.hpp"
#include "train/plan/settings.hpp"

namespace tavli::tools {
namespace {

std::string describe(const train::Metrics& metrics) {
  std::string text =
      fmt::format("{:>6}  {} games  {:.0f}/s", format_duration(Seconds(metrics.seconds)),
                  metrics.games, metrics.games_per_second);
  if (metrics.losses) text += fmt::format("  loss {:.5f}", metrics.losses->main);
  text += fmt::format("  {} left", format_duration(Seconds(metrics.seconds_left)));
  if (metrics.strength) {
    text += fmt::format("  {} against {}", train::describe(*metrics.strength),
                        printable(metrics.against));
  }
  return text;
}

/// Trains until the run is finished or stopped.
void train_on(train::Run& run, const train::Plan& plan, const TrainOptions& options, int threads,
              const std::string& resume) {
  ProgressLine progress;
  const train::Listener listener{
      [&](const std::string& message) {
        progress.clear();
        tell(message);
      },
      [&] {
        tell(fmt::format("training {} on {} threads with seed {}; {} shows how it goes",
                         title_of(plan.game()), threads, plan.seed(),
                         quote((Path(options.out) / "report.html").string())));
      },
      [&](const train::Metrics& metrics) { progress.update([&] { return describe(metrics); }); },
      [&](const train::Metrics& metrics) {
        progress.clear();
        print((options.json ? to_json_text(metrics) : describe(metrics)) + '\n');
        flush_output();
      }};
  try {
    run.train(listener);
  } catch (const train::Diverged& error) {
    throw std::runtime_error(fmt::format(
        "training has diverged: {}; the last checkpoint stands, so try a lower --learning-rate: {}",
        error.what(), resume));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}; the last checkpoint stands; to go on: {}", error.what(), resume));
  }
}

/// Trains what is left, and says how the run ended. Returns the exit status.
int complete(train::Run& run, const train::Plan& plan, const TrainOptions& options, int threads) {
  const auto say = [&](std::string_view text) {
    for (const std::string_view line : split(trim(text), '\n')) {
      options.json ? tell(line) : print(printable(line) + '\n');
    }
  };
  const std::string resume = fmt::format("tavli train {} --out {} --resume", name_of(plan.game()),
                                         shell_word(options.out));
  if (run.finished()) {
    say("The run in " + quote(options.out) + " is finished. --time +1h or --games +N extends it.");
  } else {
    train_on(run, plan, options, threads, resume);
  }
  if (run.finished()) {
    if (const std::optional<std::string> verdict = run.verdict()) {
      say(*verdict);
      return 0;
    }
  }
  tell("stopped and saved; to go on: " + resume);
  return 1;
}

int start_run(const TrainOptions& options, train::Workers& workers) {
  train::Request request{options.choices(), workers.size()};
  train::Choices& choices = request.choices;
  if (!choices.contains("game")) throw InputError("no game given: {}", list_of_games());
  if (!choices.contains("games")) choices.try_emplace("time", "1h");
  choices.try_emplace("seed", std::to_string(api::fresh_seed()));
  std::optional<nn::Model> origin;
  if (const train::Plan asked(request); !asked.from.empty()) {
    origin = nn::load_model(asked.from, asked.game());
    request.origin = {origin->network.shape(), origin->provenance.games};
  }
  const train::Plan plan(request);
  train::Opponent opponent(plan.against, plan.recipe.play.rules);
  train::RunFolder folder(options.out, false);
  train::Run run(plan, origin, std::move(opponent), folder, workers);
  return complete(run, plan, options, workers.size());
}

int resume_run(const TrainOptions& options, train::Workers& workers) {
  train::RunFolder folder(options.out, true);
  std::optional<nn::TensorFile> checkpoint = folder.load_checkpoint(tell);
  const train::RunState before = train::fetch_state(*checkpoint);
  const train::Plan plan = revised(
      before.plan, options.choices(before.metrics.value_or(train::Metrics())), workers.size());
  train::Run run(plan, *checkpoint, {plan.against, plan.recipe.play.rules}, folder, workers);
  checkpoint.reset();
  for (const std::string& change : describe_changes(before.plan, plan)) {
    tell(change + (run.finished() ? ", but nothing is left to train, so it is not kept" : ""));
  }
  return complete(run, plan, options, workers.size());
}

int run_trainer(const std::vector<std::string>& arguments) {
  TrainOptions options;
  const std::optional<int> status =
      parse_command_line("tavli train", "Train a model by self-play.", arguments,
                         [&](Command& command) { options.declare(command); });
  if (status) return *status;
  if (options.out.empty()) throw InputError("--out DIR is needed: the folder for the run");

  const std::stop_source stop;
  train::Cluster cluster(stop.get_token());
  const StopOnSignal signals(stop);
  train::Workers workers(cluster, options.threads);
  if (cluster.rank() != 0) {
    workers.serve();
    return 0;
  }
  const int ending = options.resume ? resume_run(options, workers) : start_run(options, workers);
  workers.dismiss();
  return ending;
}

}  // namespace
}  // namespace tavli::tools

int main(int argc, char** argv) {
  using namespace tavli::tools;
  return report_errors([&] { return run_trainer({argv + 1, argv + argc}); });
}
