#include "train/run/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "engine/support/interrupt.hpp"
#include "eval/contest/pair.hpp"

namespace tavli::train {
namespace {

/// The share of a run's time that goes on matches.
constexpr double kMeasuringShare = 0.035;
/// A shorter match says too little, so its time is saved up for a later checkpoint.
constexpr Seconds kShortestMatch{1};
/// However short the run, its last model gets this much.
constexpr Seconds kShortestLastMatch{0.1};

}  // namespace

Run::Run(Plan plan, const nn::Model& start, Yardstick yardstick, RunFolder& folder)
    : plan_(std::move(plan)),
      folder_(folder),
      yardstick_(std::move(yardstick)),
      provenance_(start.provenance),
      trainer_(plan_.recipe, start),
      core_seconds_(static_cast<double>(start.provenance.core_seconds)) {
  save(std::nullopt);
}

Run::Run(Plan plan, const nn::TensorFile& checkpoint, Yardstick yardstick, RunFolder& folder)
    : plan_(std::move(plan)),
      folder_(folder),
      yardstick_(std::move(yardstick)),
      provenance_(nn::fetch_model(checkpoint).provenance),
      trainer_(plan_.recipe, checkpoint),
      core_seconds_(static_cast<double>(provenance_.core_seconds)) {
  const std::optional<Metrics> line = metrics_from_json_text(checkpoint.text("metrics"));
  if (line) {
    seconds_before_ = line->seconds;
    measuring_seconds_ = line->measuring_seconds;
    if (line->against == plan_.against) strength_ = line->strength;
  }
  folder_.publish(finished() ? plan_of(checkpoint) : plan_, nn::fetch_model(checkpoint), line);
}

Plan Run::plan_of(const nn::TensorFile& checkpoint) {
  return plan_from_json_text(checkpoint.text("plan"));
}

bool Run::finished() const {
  return plan_.progress(trainer_.games(), seconds_before_) >= 1;
}

void Run::train(Crew& crew, const Listener& listener) {
  stopwatch_ = recent_stopwatch_ = {};
  for (bool last = false; !last;) {
    std::uint64_t games = plan_.recipe.round_games;
    if (plan_.games > 0) games = std::min(games, plan_.games - trainer_.games());
    const Work work = trainer_.run_round(crew, games, plan_.progress(trainer_.games(), seconds()));
    recent_ += work;
    core_seconds_ += (work.playing + work.learning).count();
    listener.on_round(metrics());

    last = plan_.progress(trainer_.games(), seconds()) >= 1;
    if (interrupted() || crew.lost_a_rank()) break;
    if (last || recent_stopwatch_.elapsed().count() >= plan_.checkpoint_seconds) {
      checkpoint(crew, listener, last);
    }
  }
  if (recent_.games > 0) checkpoint(crew, listener, false);
  seconds_before_ = folder_.history().back().seconds;
}

Strength Run::against_builtin(Crew& crew) const {
  if (plan_.against == "builtin" && strength_) return *strength_;
  return Yardstick("builtin", plan_.recipe)
      .measure(trainer_.network(), crew.pool(),
               std::clamp(Seconds(0.005 * seconds_before_), kShortestLastMatch, Seconds(60)));
}

Metrics Run::metrics() const {
  Metrics line;
  line.games = trainer_.games();
  line.positions = trainer_.positions();
  line.seconds = seconds();
  line.games_per_second = recent_.games / recent_stopwatch_.elapsed().count();
  line.seconds_left = std::numeric_limits<double>::max();
  if (plan_.seconds > 0) line.seconds_left = std::max(plan_.seconds - line.seconds, 0.0);
  if (plan_.games > 0) {
    line.seconds_left =
        std::min(line.seconds_left, (plan_.games - line.games) / line.games_per_second);
  }
  if (recent_.steps > 0) {
    line.losses = {recent_.loss_sums.main / recent_.steps, recent_.loss_sums.scout / recent_.steps};
  }
  line.learning_rate = trainer_.learning_rate(plan_.progress(line.games, line.seconds));
  line.playing_share = recent_.playing / (recent_.playing + recent_.learning);
  line.measuring_seconds = measuring_seconds_;
  line.against = plan_.against;
  line.strength = strength_;
  return line;
}

nn::Model Run::model() const {
  return {trainer_.network(),
          {plan_.recipe.seed, trainer_.lifetime_games(),
           static_cast<std::uint64_t>(std::llround(core_seconds_)), provenance_.parent,
           to_options(plan_)}};
}

void Run::checkpoint(Crew& crew, const Listener& listener, bool last) {
  Metrics line = metrics();
  line.model = nn::hash_of(trainer_.network());
  line.strength = measure(crew, listener, last);
  line.measuring_seconds = measuring_seconds_;
  if (line.strength || last) strength_ = line.strength;
  save(line);
  listener.on_checkpoint(line);
  recent_ = {};
  recent_stopwatch_ = {};
}

/// Measures the newest model if there is time to, and keeps it if it is the best so far.
std::optional<Strength> Run::measure(Crew& crew, const Listener& listener, bool last) {
  Seconds time(kMeasuringShare * seconds() - measuring_seconds_);
  if (interrupted() || crew.lost_a_rank() || (!last && time < kShortestMatch)) return std::nullopt;
  time = std::max(time, kShortestLastMatch);
  const Stopwatch stopwatch;
  const std::string& opponent = yardstick_.opponent().identity;
  std::optional<Strength> strength;
  try {
    std::optional<BestRecord> best = folder_.best_record();
    if (!best || best->opponent != opponent) {
      // The model that the run began from, or one that was measured against another opponent.
      best.reset();
      if (const nn::Model old = folder_.best_model(); old.provenance.games > 0) {
        time /= 2;
        best = {opponent, yardstick_.measure(old.network, crew.pool(), time).points.value};
        if (!interrupted()) folder_.save_best(old, *best);
      }
    }
    strength = yardstick_.measure(trainer_.network(), crew.pool(), time);
    if (interrupted()) return std::nullopt;
    if (!best || strength->points.value > best->points) {
      folder_.save_best(model(), {opponent, strength->points.value});
    }
  } catch (const std::runtime_error& error) {
    listener.notify(fmt::format("measuring failed, and training goes on: {}", error.what()));
  }
  measuring_seconds_ += stopwatch.elapsed().count();
  return strength;
}

void Run::save(const std::optional<Metrics>& line) {
  const nn::Model newest = model();
  nn::TensorFile file(kCheckpointFormat);
  nn::store_model(newest, file);
  trainer_.store(file);
  file.set_text("plan", to_json_text(plan_));
  file.set_text("metrics", line ? to_json_text(*line) : "");
  folder_.save_checkpoint(file);
  folder_.publish(plan_, newest, line);
}

}  // namespace tavli::train
