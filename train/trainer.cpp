#include "train/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "train/cpu_stopwatch.hpp"

namespace tavli::train {
namespace {

constexpr double kWarmUpSteps = 100;
constexpr std::size_t kLeastWindow = 16'000;
constexpr double kFinalRateShare = 0.02;

}  // namespace

Work& Work::operator+=(const Work& other) {
  games += other.games;
  steps += other.steps;
  loss_sums.main += other.loss_sums.main;
  loss_sums.scout += other.loss_sums.scout;
  playing += other.playing;
  learning += other.learning;
  return *this;
}

Trainer::Trainer(Recipe recipe, const nn::Model& start)
    : recipe_(std::move(recipe)),
      learner_(start.network),
      replay_(recipe_.replay),
      network_(start.network),
      evaluator_(nn::make_evaluator(network_)),
      inherited_games_(start.provenance.games) {}

Trainer::Trainer(Recipe recipe, const nn::TensorFile& stored)
    : Trainer(std::move(recipe), nn::fetch_model(stored)) {
  learner_.restore(stored);
  replay_.restore(stored);
  games_ = stored.number("run_games");
  inherited_games_ -= games_;
  positions_ = stored.number("run_positions");
  lessons_due_ = stored.number("lessons_due");
}

void Trainer::store(nn::TensorFile& file) const {
  learner_.store(file);
  replay_.store(file);
  file.set_text("run_games", std::to_string(games_));
  file.set_text("run_positions", std::to_string(positions_));
  file.set_text("lessons_due", std::to_string(lessons_due_));
}

double Trainer::learning_rate(double progress) const {
  const double warm_up = std::min(1.0, (learner_.steps() + 1) / kWarmUpSteps);
  return recipe_.learning_rate * warm_up * std::lerp(1.0, kFinalRateShare, std::min(progress, 1.0));
}

Work Trainer::run_round(Crew& crew, std::uint64_t games, double progress) {
  Work work;
  work.games = games;
  nn::Network learnt;
  SharedEvaluator learnt_evaluator;
  const Harvest harvest = crew.play(recipe_, network_, *evaluator_, {games_, games}, [&] {
    const CpuStopwatch stopwatch;
    learn(progress, work);
    learnt = learner_.network();
    if (!learnt.is_sound()) throw Diverged("a weight is no longer finite, or is huge");
    learnt_evaluator = nn::make_evaluator(learnt);
    work.learning = stopwatch.elapsed();
  });
  network_ = std::move(learnt);
  evaluator_ = std::move(learnt_evaluator);
  replay_.add(harvest.samples);
  const bool sampled = recipe_.targets_of(games_) == Targets::kSampled;
  lessons_due_ += std::llround(recipe_.reuse / (sampled ? 4 : 1) * harvest.samples.size());
  games_ += games;
  positions_ += harvest.samples.size();
  work.playing = harvest.playing;
  return work;
}

void Trainer::learn(double progress, Work& work) {
  Samples batch(recipe_.batch);
  // Early on the network changes quickly, and all but the newest targets are stale. A model
  // that a run goes on from has its early days behind it.
  const std::size_t newest =
      std::max<std::size_t>(positions_ / 16, kLeastWindow) + 4 * inherited_games_;
  for (; lessons_due_ >= batch.size(); lessons_due_ -= batch.size()) {
    replay_.draw(random_for(recipe_, Purpose::kBatches).stream(learner_.steps()), newest, batch);
    const Losses losses =
        learner_.learn(batch, {learning_rate(progress), recipe_.weight_decay, recipe_.density});
    work.loss_sums.main += losses.main;
    work.loss_sums.scout += losses.scout;
    ++work.steps;
  }
}

}  // namespace tavli::train
