#include "train/loop/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "nn/files/model_source.hpp"
#include "train/plan/settings.hpp"

namespace tavli::train {
namespace {

/// The share of a run's time that goes on matches.
constexpr double kMeasuringShare = 0.025;
/// A shorter match says too little, so its time is saved up for a later checkpoint.
constexpr Seconds kShortestMatch{1};
/// However short the run, its last model gets this much.
constexpr Seconds kShortestLastMatch{0.1};

}  // namespace

Run::Run(const Plan& plan, const std::optional<nn::Model>& origin, Opponent opponent,
         RunFolder& folder, Workers& workers)
    : folder_(folder),
      workers_(workers),
      examiner_(std::move(opponent), folder, workers),
      trainer_(plan, origin),
      state_{plan, {}, origin, {}} {
  if (origin) {
    state_.newest.provenance.parent = nn::hash_of(origin->network);
    inherited_core_seconds_ = static_cast<double>(origin->provenance.core_seconds);
  }
  update_model();
  start_saving();
  wait_until_saved();
}

Run::Run(const Plan& plan, const nn::TensorFile& checkpoint, Opponent opponent, RunFolder& folder,
         Workers& workers)
    : folder_(folder),
      workers_(workers),
      examiner_(std::move(opponent), folder, workers),
      trainer_(plan, checkpoint),
      state_(fetch_state(checkpoint)) {
  if (const std::optional<Metrics>& line = state_.metrics) {
    seconds_before_ = line->seconds;
    measuring_seconds_ = line->measuring_seconds;
    cost_ = {Seconds(line->core_seconds), Seconds(line->core_seconds * line->serial_share)};
    if (line->against == plan.against) strength_ = line->strength;
  }
  inherited_core_seconds_ = state_.newest.provenance.core_seconds - cost_.work.count();
  finished_ = plan.progress(trainer_.games(), seconds_before_) >= 1;
  folder_.publish(state_);
  if (finished_ || to_json_text(plan.request) == to_json_text(state_.plan.request)) return;
  // Play gets worse for a while when the rate rises again, so what the run has is kept safe.
  if (state_.finished()) state_.start = nn::load_model(folder_.path());
  state_.plan = plan;
  start_saving();
}

void Run::wait_until_saved() {
  if (saving_.valid()) saving_.get();
}

void Run::train(const Listener& listener) {
  wait_until_saved();
  listener.on_start();
  stopwatch_ = recent_stopwatch_ = {};
  while (!workers_.must_stop() && progress() < 1) {
    if (recent_stopwatch_.elapsed().count() >= state_.plan.checkpoint_seconds) checkpoint(listener);
    count(trainer_.run_round(workers_, std::min(progress(), 1.0)));
    if (saving_.valid() && saving_.wait_for(Seconds(0)) == std::future_status::ready) {
      finish_saving(listener);
    }
    listener.on_round(metrics());
  }
  finished_ = progress() >= 1;
  if (finished_) count(trainer_.finish(workers_.pool()));
  checkpoint(listener);
  finish_saving(listener);
}

std::optional<std::string> Run::verdict() {
  if (std::optional<std::string> stored = folder_.verdict()) return stored;
  std::optional<std::string> text = examiner_.judge(state_);
  if (text && state_.finished()) {
    folder_.save_verdict(*text);
    folder_.publish(state_);
  }
  return text;
}

void Run::count(const Work& work) {
  recent_ += work;
  cost_.then(work.cost);
}

Metrics Run::metrics() const {
  const Plan& plan = state_.plan;
  constexpr Seconds kInstant{1e-9};
  Metrics line;
  line.games = trainer_.games();
  line.positions = trainer_.positions();
  line.seconds = seconds();
  line.games_per_second = recent_.games / recent_stopwatch_.elapsed().count();
  line.seconds_left = std::numeric_limits<double>::max();
  if (plan.seconds > 0) line.seconds_left = std::max(plan.seconds - line.seconds, 0.0);
  if (plan.games > 0) {
    line.seconds_left = std::min(line.seconds_left,
                                 (plan.games - line.games) / std::max(line.games_per_second, 1e-9));
  }
  if (recent_.steps > 0) {
    line.losses = {recent_.loss_sums.main / recent_.steps, recent_.loss_sums.scout / recent_.steps};
  }
  line.learning_rate = trainer_.learning_rate();
  line.playing_share = 1 - recent_.learning / (recent_.cost.work + kInstant);
  line.measuring_seconds = measuring_seconds_;
  line.core_seconds = cost_.work.count();
  line.serial_share = cost_.span / (cost_.work + kInstant);
  line.against = plan.against;
  line.strength = strength_;
  return line;
}

void Run::update_model() {
  state_.newest = {
      trainer_.network(),
      {state_.plan.seed(), trainer_.lifetime_games(),
       static_cast<std::uint64_t>(std::llround(inherited_core_seconds_ + cost_.work.count())),
       state_.newest.provenance.parent, to_options(state_.plan)}};
}

void Run::checkpoint(const Listener& listener) {
  finish_saving(listener);
  update_model();
  state_.metrics = metrics();
  state_.metrics->model = nn::hash_of(state_.newest.network);
  state_.metrics->strength.reset();
  // The clock may have passed the limit since the last round, which is not yet learnt from.
  if (!finished_ && state_.finished()) state_.metrics->seconds = state_.plan.seconds * (1 - 1e-9);
  if (!workers_.must_stop()) measure(listener);
  if (workers_.must_stop()) {
    // Whoever sent a signal may kill us within a second. What was learnt takes far less to save
    // than the replay, which can be played again.
    start_saving(false);
    wait_until_saved();
  }
  const CostMeter meter;
  start_saving();
  cost_.then(meter.total());
  recent_ = {};
  recent_stopwatch_ = {};
}

/// Measures the newest model if there is time to.
void Run::measure(const Listener& listener) {
  const Seconds time(kMeasuringShare * seconds() - measuring_seconds_);
  if (!finished_ && time < kShortestMatch) return;
  const Stopwatch stopwatch;
  try {
    strength_ = examiner_.measure(state_, std::max(time, kShortestLastMatch));
    state_.metrics->strength = strength_;
  } catch (const std::runtime_error& error) {
    listener.notify(fmt::format("measuring failed, and training goes on: {}", error.what()));
  }
  state_.metrics->measuring_seconds = measuring_seconds_ += stopwatch.elapsed().count();
}

/// The files are written by a thread of their own, so that no core waits for the disk.
void Run::start_saving(bool with_replay) {
  nn::TensorFile file(kCheckpointFormat);
  trainer_.store(file);
  saving_ = std::async(std::launch::async,
                       [&folder = folder_, state = state_, unfinished = std::move(file),
                        replay = with_replay ? trainer_.replay() : Replay()]() mutable {
                         nn::TensorFile whole = std::move(unfinished);
                         store_state(state, whole);
                         std::exchange(replay, {}).store(whole);
                         folder.save_checkpoint(whole);
                         folder.publish(state);
                       });
}

void Run::finish_saving(const Listener& listener) {
  if (!saving_.valid()) return;
  saving_.get();
  listener.on_checkpoint(*state_.metrics);
}

}  // namespace tavli::train
