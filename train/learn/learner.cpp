#include "train/learn/learner.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "nn/inference/kernels.hpp"
#include "train/learn/idle_units.hpp"
#include "train/learn/losses.hpp"
#include "train/learn/numeric_setup.hpp"
#include "train/learn/soap.hpp"

namespace tavli::train {
namespace {

/// A batch is cut into 16 shards, as far as these limits on their samples allow. Each shard writes
/// a whole gradient, which a small one does not repay; a large one leaves the processor's cache.
constexpr std::size_t kLeastShard = 256;
constexpr std::size_t kMostShard = 512;
/// The scout is small, and learns from this share of a batch.
constexpr std::size_t kScoutShare = 4;
/// A few samples are enough to measure crowding.
constexpr std::size_t kCrowdingSamples = 128;
/// Idle units are woken once in so many steps. A unit that is on now and then is not idle, so that
/// takes many samples.
constexpr std::uint64_t kWakeEvery = 2000;
constexpr std::size_t kWakingSamples = 8192;
/// The optimiser's work is shared out in bands of this many rows or columns.
constexpr std::int64_t kBandWidth = 32;
/// The average of the weights looks back over this share of the steps so far, up to a limit.
constexpr double kAverageShare = 0.02;
constexpr double kAverageSteps = 200;

/// A layer's weights with its bias as one more row, so that the optimiser sees them together.
struct Matrix {
  at::Tensor latest;
  at::Tensor average;
  Soap optimiser;
  std::vector<at::Tensor> gradients;  ///< Of the step in hand, in the order of their shards.

  explicit Matrix(const nn::Layer& layer)
      : average(at::empty({layer.inputs() + 1, layer.outputs()})),
        optimiser(layer.inputs() + 1, layer.outputs()) {
    float* bias =
        std::copy_n(layer.weights.data(), layer.weights.size(), average.data_ptr<float>());
    std::copy_n(layer.bias.data(), layer.bias.size(), bias);
    latest = average.clone();
  }

  nn::Layer layer() const {
    const Eigen::Map<const Eigen::MatrixXf> all(average.data_ptr<float>(), average.size(1),
                                                average.size(0));
    return {all.leftCols(all.cols() - 1), all.rightCols(1)};
  }
};

using Matrices = std::vector<Matrix>;

/// One part of a batch, with a view of the weights that gathers a gradient of its own.
struct Shard {
  enum class Kind { kMain, kScout, kCrowding };

  Kind kind;
  std::size_t samples;
  double share;  ///< Of its kind.
  Weights weights{};
  double loss = 0;
};

std::vector<Shard> cut_into_shards(std::size_t batch, bool crowding) {
  std::vector<Shard> shards;
  const std::size_t size = std::clamp<std::size_t>(batch / 16, kLeastShard, kMostShard);
  const auto add = [&](Shard::Kind kind, std::size_t samples) {
    const std::size_t count = (samples + size - 1) / size;
    shards.insert(shards.end(), count, {kind, (samples + count - 1) / count, 1.0 / count});
  };
  add(Shard::Kind::kMain, batch);
  add(Shard::Kind::kScout, (batch + kScoutShare - 1) / kScoutShare);
  if (crowding) add(Shard::Kind::kCrowding, std::min(batch, kCrowdingSamples));
  return shards;
}

/// Runs a loop whose tasks call LibTorch.
template <class Task>
void share_out(ThreadPool& pool, CostMeter& meter, std::size_t count, const Task& task) {
  meter.for_each(pool, count, [&](std::size_t index) {
    at::internal::lazy_init_num_threads();
    const FlushDenormals flush;
    task(index);
  });
}

}  // namespace

struct Learner::State {
  Game game;
  nn::FeatureVersion features;
  Matrices main;
  Matrices scout;
  std::uint64_t steps = 0;

  Matrices& taught_by(const Shard& shard) {
    return shard.kind == Shard::Kind::kScout ? scout : main;
  }

  void find_gradient(Shard& shard, const Lessons& lessons, double density) {
    for (const Matrix& matrix : taught_by(shard)) {
      shard.weights.push_back(matrix.latest.detach().requires_grad_());
    }
    at::Tensor loss;
    if (shard.kind == Shard::Kind::kMain) {
      const auto [targets, duels] = main_losses(shard.weights, game, lessons);
      shard.loss = targets.item<double>();
      loss = targets + duels;
    } else {
      loss = shard.kind == Shard::Kind::kScout ? scout_loss(shard.weights, lessons)
                                               : crowding(shard.weights, game, lessons, density);
      shard.loss = loss.item<double>();
    }
    (loss * shard.share).backward();
  }

  /// The first layer is left alone: its units are meant to be seldom on.
  void wake_units(const Lessons& lessons) const {
    Weights latest;
    Weights average;
    for (const Matrix& matrix : main) {
      latest.push_back(matrix.latest);
      average.push_back(matrix.average);
    }
    for (std::size_t layer = 1; layer + 1 < main.size(); ++layer) {
      wake_idle_units(latest, average, layer, game, lessons);
    }
  }

  void descend(const StepSettings& settings, ThreadPool& pool, CostMeter& meter) {
    std::vector<Matrix*> matrices;
    for (Matrix& matrix : main) matrices.push_back(&matrix);
    for (Matrix& matrix : scout) matrices.push_back(&matrix);
    const auto for_each_band = [&](int axis, const auto& task) {
      std::vector<std::pair<Matrix*, Band>> bands;
      for (Matrix* matrix : matrices) {
        const std::int64_t size = matrix->latest.size(axis);
        for (std::int64_t first = 0; first < size; first += kBandWidth) {
          bands.emplace_back(matrix, Band{first, std::min<std::int64_t>(kBandWidth, size - first)});
        }
      }
      share_out(pool, meter, bands.size(),
                [&](std::size_t i) { task(*bands[i].first, bands[i].second); });
    };
    const double horizon = std::clamp(kAverageShare * steps, 1.0, kAverageSteps);

    for_each_band(
        0, [](Matrix& matrix, Band rows) { matrix.optimiser.gather(rows, matrix.gradients); });
    for_each_band(1, [&](Matrix& matrix, Band columns) { matrix.optimiser.adapt(columns, steps); });
    for_each_band(0, [&](Matrix& matrix, Band rows) {
      matrix.optimiser.descend(rows, steps, settings.rate, settings.rate * settings.weight_decay,
                               matrix.latest);
      rows.rows_of(matrix.average).lerp_(rows.rows_of(matrix.latest), 1 / horizon);
    });
    if (!Soap::changes_basis(steps)) return;
    share_out(pool, meter, 2 * matrices.size(),
              [&](std::size_t i) { matrices[i / 2]->optimiser.renew_basis(i % 2); });
    share_out(pool, meter, 2 * matrices.size(),
              [&](std::size_t i) { matrices[i / 2]->optimiser.carry_moment(i % 2); });
  }

  /// The tensors that a checkpoint holds beside the model, by name.
  std::map<std::string, at::Tensor> tensors() const {
    std::map<std::string, at::Tensor> all;
    for (const Matrices* matrices : {&main, &scout}) {
      for (std::size_t i = 0; i < matrices->size(); ++i) {
        const Matrix& matrix = (*matrices)[i];
        const std::string prefix =
            fmt::format("learner.{}.{}.", matrices == &main ? "main" : "scout", i);
        all[prefix + "latest"] = matrix.latest;
        for (const auto& [name, tensor] : matrix.optimiser.state()) all[prefix + name] = tensor;
      }
    }
    return all;
  }
};

Learner::Learner(const nn::Network& start)
    : state_(std::make_unique<State>(State{start.game, start.features,
                                           Matrices(start.main.begin(), start.main.end()),
                                           Matrices(start.scout.begin(), start.scout.end())})) {
  at::set_num_threads(1);
  set_up_numerics();
}

Learner::Learner(Learner&&) noexcept = default;
Learner& Learner::operator=(Learner&&) noexcept = default;
Learner::~Learner() = default;

Losses Learner::learn(const LessonSource& source, const StepSettings& settings, ThreadPool& pool,
                      CostMeter& meter) {
  State& state = *state_;
  std::vector<Shard> shards = cut_into_shards(settings.batch, state.main.size() > 2);
  if (state.steps % kWakeEvery == 0) {
    share_out(pool, meter, 1,
              [&](std::size_t) { state.wake_units(source(shards.size(), kWakingSamples)); });
  }
  share_out(pool, meter, shards.size(), [&](std::size_t i) {
    state.find_gradient(shards[i], source(i, shards[i].samples), settings.density);
  });
  Losses losses;
  for (const Shard& shard : shards) {
    if (!std::isfinite(shard.loss)) throw Diverged("the loss is no longer finite");
    if (shard.kind == Shard::Kind::kMain) losses.main += shard.share * shard.loss;
    if (shard.kind == Shard::Kind::kScout) losses.scout += shard.share * shard.loss;
    for (std::size_t i = 0; i < shard.weights.size(); ++i) {
      const at::Tensor& gradient = shard.weights[i].grad();
      if (gradient.defined()) state.taught_by(shard)[i].gradients.push_back(gradient.contiguous());
    }
  }
  try {
    state.descend(settings, pool, meter);
  } catch (const c10::LinAlgError&) {
    throw Diverged("the gradients are no longer finite");
  }
  for (Matrix& matrix : state.main) matrix.gradients.clear();
  for (Matrix& matrix : state.scout) matrix.gradients.clear();
  ++state.steps;
  return losses;
}

nn::Network Learner::network() const {
  nn::Network network{state_->game, state_->features, {}, {}};
  for (const Matrix& matrix : state_->main) network.main.push_back(matrix.layer());
  for (const Matrix& matrix : state_->scout) network.scout.push_back(matrix.layer());
  return network;
}

nn::Shape Learner::shape() const {
  nn::Shape shape{{}, static_cast<int>(state_->scout.front().latest.size(1))};
  for (const Matrix& matrix : state_->main) shape.hidden.push_back(matrix.latest.size(1));
  shape.hidden.pop_back();
  return shape;
}

Chances Learner::chances(const Rules& rules, const Position& position) const {
  Sample sample;
  sample.position = position;
  sample.tactics = nn::find_tactics(rules, position);
  Weights weights;
  for (const Matrix& matrix : state_->main) weights.push_back(matrix.average);
  const at::Tensor row = run_main(weights, rules.game, {&sample}).exp();
  Chances chances;
  std::ranges::copy(row_of(row, 0), chances.values.begin());
  return chances;
}

void Learner::store(nn::TensorFile& file) const {
  file.set_text("steps", std::to_string(state_->steps));
  for (const auto& [name, tensor] : state_->tensors()) {
    file.set(name, tensor.sizes().vec(), tensor.data_ptr<float>());
  }
}

void Learner::restore(const nn::TensorFile& file) {
  state_->steps = file.number("steps");
  for (const auto& [name, tensor] : state_->tensors()) {
    file.get(name, tensor.sizes().vec(), tensor.data_ptr<float>());
  }
}

}  // namespace tavli::train
