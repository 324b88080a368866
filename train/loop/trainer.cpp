#include "train/loop/trainer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace tavli::train {
namespace {

/// The learning rate takes this many steps to rise: at the start, after growing, and when a run
/// that has cooled down is extended.
constexpr double kWarmUpSteps = 100;
constexpr std::size_t kLeastWindow = 16'000;
/// The most of what is left of a run that goes on filling an empty replay.
constexpr double kFillingShare = 0.15;

nn::Network first_network(const Plan& plan, const std::optional<nn::Model>& origin) {
  const nn::Shape shape = plan.recipe_at(0).shape;
  const Random random = random_for(plan.seed(), Purpose::kWeights);
  if (!origin || plan.has_teacher()) return nn::random_network(plan.game(), shape, random);
  return nn::grown(origin->network, shape, random);
}

}  // namespace

Work& Work::operator+=(const Work& other) {
  games += other.games;
  steps += other.steps;
  loss_sums.main += other.loss_sums.main;
  loss_sums.scout += other.loss_sums.scout;
  cost.then(other.cost);
  learning += other.learning;
  return *this;
}

Trainer::Trainer(const Plan& plan, const std::optional<nn::Model>& origin)
    : plan_(plan), learner_(first_network(plan, origin)), player_(learner_.network()) {
  if (origin) inherited_games_ = origin->provenance.games;
  if (plan.has_teacher()) teacher_.emplace(origin->network);
}

Trainer::Trainer(Plan plan, const nn::TensorFile& stored)
    : plan_(std::move(plan)),
      learner_(nn::fetch_model(stored).network),
      player_(learner_.network()),
      games_(stored.number("run_games")),
      positions_(stored.number("run_positions")),
      batches_(stored.number("steps")),
      lessons_due_(stored.number("lessons_due")) {
  inherited_games_ = stored.number("games") - games_;
  learner_.restore(stored);
  replay_.restore(plan_.game(), stored);
  if (replay_.size() == 0) lessons_due_ = 0;
  if (const auto teacher = stored.file("teacher")) {
    teacher_.emplace(nn::parse_model(*teacher).network);
  }
  // Versions 1 and 2 were only ever written between two rounds.
  if (const auto player = stored.file("player")) {
    player_ = ReadyNetwork(nn::parse_model(*player).network);
    batches_ = stored.number("batches");
    rate_ = stored.number<double>("rate");
    fill_until_ = stored.number<double>("fill_until");
  }
}

void Trainer::store(nn::TensorFile& file) const {
  learner_.store(file);
  file.set_file("player", nn::serialise_model({player_.network, {}}));
  if (teacher_) file.set_file("teacher", nn::serialise_model({teacher_->network, {}}));
  file.set_text("run_games", std::to_string(games_));
  file.set_text("run_positions", std::to_string(positions_));
  file.set_text("batches", std::to_string(batches_));
  file.set_text("lessons_due", std::to_string(lessons_due_));
  file.set_text("rate", fmt::format("{}", rate_));
  file.set_text("fill_until", fmt::format("{}", fill_until_));
}

Work Trainer::run_round(Workers& workers, double progress) {
  CostMeter meter;
  Work work;
  const Recipe recipe = plan_.recipe_at(games_);
  grow_to(recipe.shape);
  std::uint64_t games = recipe.round_games;
  if (plan_.games > 0) games = std::min(games, plan_.games - games_);

  std::optional<ReadyNetwork> learnt;
  const auto learn = [&] {
    CostMeter learning;
    while (std::cmp_greater_equal(lessons_due_, recipe.batch) && !workers.must_stop()) {
      step(recipe, progress, workers.pool(), learning, work);
    }
    learnt.emplace(sound_network());
    work.learning = learning.total().work;
    return learning.total();
  };
  PlayedGames played;
  meter.add([&] {
    const ReadyNetwork& player = recipe.play.targets == Targets::kTaught ? *teacher_ : player_;
    played = workers.play(recipe.play, player, {games_, games}, learn);
    return played.cost;
  });
  if (played.whole) {
    player_ = std::move(*learnt);
    games_ += work.games = games;
    add_games(recipe, played.samples, progress);
  }
  work.cost = meter.total();
  return work;
}

Work Trainer::finish(ThreadPool& pool) {
  CostMeter meter;
  Work work;
  const Recipe recipe = plan_.recipe_at(games_);
  lessons_due_ += std::exchange(lessons_waived_, 0);
  while (lessons_due_ > 0) step(recipe, 1, pool, meter, work);
  player_ = ReadyNetwork(sound_network());
  work.cost = meter.total();
  work.learning = work.cost.work;
  return work;
}

void Trainer::grow_to(const nn::Shape& shape) {
  const nn::Shape now = learner_.shape();
  if (widest_of(now, shape) == now) return;
  const Random random = random_for(plan_.seed(), Purpose::kWeights).stream(games_);
  learner_ = Learner(nn::grown(learner_.network(), widest_of(now, shape), random));
  rate_ = 0;
}

/// Early on the network changes quickly, and all but the newest targets are stale. A model that a
/// run goes on from has its early days behind it.
std::size_t Trainer::window(const Recipe& recipe) const {
  const std::size_t fresh = std::max<std::size_t>(positions_ / 16, kLeastWindow);
  return std::min<std::size_t>(fresh + 4 * inherited_games_, recipe.replay);
}

void Trainer::step(const Recipe& recipe, double progress, ThreadPool& pool, CostMeter& meter,
                   Work& work) {
  rate_ = std::min(recipe.learning_rate * rate_share(progress),
                   rate_ + recipe.learning_rate / kWarmUpSteps);
  const Random random = random_for(plan_.seed(), Purpose::kBatches).stream(batches_++);
  const auto batch = static_cast<std::size_t>(recipe.batch);
  const Losses losses = learner_.learn(
      [&](std::size_t part, std::size_t count) {
        return replay_.draw(random.stream(part), window(recipe), count);
      },
      {rate_, recipe.weight_decay, recipe.density, batch}, pool, meter);
  lessons_due_ -= std::min<std::uint64_t>(lessons_due_, batch);
  work.loss_sums.main += losses.main;
  work.loss_sums.scout += losses.scout;
  ++work.steps;
}

nn::Network Trainer::sound_network() const {
  nn::Network network = learner_.network();
  if (!network.is_sound()) throw Diverged("a weight is no longer finite, or is huge");
  return network;
}

void Trainer::add_games(const Recipe& recipe, const std::vector<Samples>& games, double progress) {
  if (replay_.size() == 0) fill_until_ = std::lerp(progress, 1.0, kFillingShare);
  std::size_t added = 0;
  for (const Samples& samples : games) {
    added += samples.size();
    replay_.add(samples);
  }
  positions_ += added;
  replay_.keep(recipe.replay);
  // The first few samples of a trained network would be learnt by heart.
  const bool filling = 2 * replay_.size() < window(recipe) && progress < fill_until_;
  const bool cheap =
      recipe.play.targets == Targets::kSampled || recipe.play.targets == Targets::kTaught;
  const std::uint64_t lessons = std::llround(recipe.reuse / (cheap ? 4 : 1) * added);
  lessons_waived_ = filling ? lessons : 0;
  lessons_due_ += lessons - lessons_waived_;
}

}  // namespace tavli::train
