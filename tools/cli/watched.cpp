#include "tools/cli/watched.hpp"

#include <fmt/format.h>

#include "tools/cli/signals.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {

api::Answer watch_rollout(const api::Engine& engine, const api::Question& question,
                          const api::RolloutOptions& options) {
  const StopOnSignal signals;
  const Stopwatch stopwatch;
  ProgressLine line;
  const auto show = [&](const Progress& now) {
    if (now.trials == 0) return;
    line.update([&] {
      return fmt::format("{}  {} trials  ± {:.4f}  {} left", progress_bar(now.share), now.trials,
                         now.error, format_duration(stopwatch.elapsed() * (1 / now.share - 1)));
    });
  };
  return engine.rollout(question, options, {signals.token(), show});
}

}  // namespace tavli::tools
