#include "train/learn/learner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "nn/features.hpp"
#include "train/learn/numeric_setup.hpp"
#include "train/learn/soap.hpp"
#include "train/learn/sparse_layer.hpp"

namespace tavli::train {
namespace {

/// Two plays this far apart in equity are preferred about three to one in a lesson on ranking.
constexpr double kRankingTemperature = 0.03;
/// A duel's weight beside a target's. More makes the chances worse, and the plays no better.
constexpr double kDuelWeight = 0.05;
/// The scout is small, and learns from this share of each batch.
constexpr std::size_t kScoutShare = 4;
constexpr double kCrowdingWeight = 2e-3;
constexpr std::size_t kCrowdingRows = 128;
/// A layer that takes no more products than this is quick enough as it is.
constexpr double kFreeProducts = 4096;
/// The average of the weights looks back over this share of the steps so far, up to a limit.
constexpr double kAverageShare = 0.02;
constexpr double kAverageSteps = 200;

/// A layer's weights with its bias as one more row, so that the optimiser sees them together.
struct Matrix {
  at::Tensor latest;
  at::Tensor average;
  Soap optimiser;

  explicit Matrix(const nn::Layer& layer)
      : average(at::empty({layer.inputs() + 1, layer.outputs()})),
        optimiser(layer.inputs() + 1, layer.outputs()) {
    float* bias =
        std::copy_n(layer.weights.data(), layer.weights.size(), average.data_ptr<float>());
    std::copy_n(layer.bias.data(), layer.bias.size(), bias);
    latest = average.clone().requires_grad_();
  }

  std::size_t inputs() const { return average.size(0) - 1; }

  nn::Layer layer() const {
    const Eigen::Map<const Eigen::MatrixXf> all(average.data_ptr<float>(), average.size(1),
                                                average.size(0));
    return {all.leftCols(all.cols() - 1), all.rightCols(1)};
  }
};

using Matrices = std::vector<Matrix>;

/// The sums of the first `depth` layers, before ReLU.
std::vector<at::Tensor> forward(const Matrices& matrices, at::Tensor Matrix::* which,
                                SparseRows inputs, std::size_t depth) {
  std::vector sums{SparseLayer::of_inputs(matrices.front().*which, std::move(inputs))};
  for (std::size_t i = 1; i < depth; ++i) {
    const at::Tensor& weights = matrices[i].*which;
    sums.push_back(i + 1 < matrices.size() ? SparseLayer::of_sums(weights, sums.back())
                                           : at::addmm(weights.select(0, -1), sums.back().relu(),
                                                       weights.slice(0, 0, -1)));
  }
  return sums;
}

std::span<float> row_of(const at::Tensor& table, std::size_t row) {
  const auto width = static_cast<std::size_t>(table.size(1));
  return {table.data_ptr<float>() + row * width, width};
}

SparseRows inputs_of(const Matrices& main, Game game, std::span<const Sample> batch) {
  std::vector<float> row(main.front().inputs());
  SparseRows inputs(row.size());
  for (const Sample& sample : batch) {
    nn::encode(rules_with_option(game, sample.option), sample.position, row);
    inputs.add_row(row.data());
  }
  return inputs;
}

/// The logarithms of the main network's chances for each sample.
at::Tensor run_main(const Matrices& main, at::Tensor Matrix::* which, Game game,
                    std::span<const Sample> batch) {
  const at::Tensor ruled_out = at::empty({std::ssize(batch), kOutcomeCount});
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const OutcomeSet possible = possible_outcomes(game, batch[i].position);
    const std::span<float> penalties = row_of(ruled_out, i);
    for (int k = 0; k < kOutcomeCount; ++k) penalties[k] = possible[k] ? 0 : -1e4F;
  }
  const at::Tensor logits = forward(main, which, inputs_of(main, game, batch), main.size()).back();
  return (logits + ruled_out).log_softmax(1);
}

/// A penalty on layers that feed another hidden layer with more units on than `density`.
/// Hoyer's ratio (Σx)²/Σx² stands in for their count: it has a gradient, and rescaling the units
/// cannot cheat it. For half-normal values it is 2/π of the count. A few rows measure it.
at::Tensor crowding(const Matrices& main, Game game, std::span<const Sample> batch,
                    double density) {
  at::Tensor penalty = at::zeros({});
  if (main.size() < 3) return penalty;
  SparseRows inputs = inputs_of(main, game, batch.first(std::min(batch.size(), kCrowdingRows)));
  const std::vector<at::Tensor> sums =
      forward(main, &Matrix::latest, std::move(inputs), main.size() - 2);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const at::Tensor units = sums[i].relu();
    const at::Tensor ratio = (units.sum(1).square() / (units.square().sum(1) + 1e-9)).mean();
    const double on = std::max(density * units.size(1), kFreeProducts / main[i + 1].latest.size(1));
    const double allowed = on * 2 / std::numbers::pi;
    penalty = penalty + kCrowdingWeight * (ratio / allowed - 1).relu().square();
  }
  return penalty;
}

/// The mean divergence of rows of chances, given by their logarithms, from their targets.
at::Tensor divergence(const at::Tensor& logarithms, const at::Tensor& targets) {
  return (targets * (targets.clamp_min(1e-12).log() - logarithms)).sum() / targets.size(0);
}

at::Tensor targets_of(std::span<const Sample> batch) {
  const at::Tensor targets = at::empty({std::ssize(batch), kOutcomeCount});
  for (std::size_t i = 0; i < batch.size(); ++i) {
    std::ranges::copy(batch[i].target.values, row_of(targets, i).begin());
  }
  return targets;
}

/// How far the preference within each row of two scores is from that within two true equities.
at::Tensor misranking(const at::Tensor& scores, const at::Tensor& equities) {
  return divergence((scores / kRankingTemperature).log_softmax(1),
                    (equities / kRankingTemperature).softmax(1));
}

/// For each sample, the equities of its position and its rival, less the first.
at::Tensor gaps_of(std::span<const Sample> batch) {
  const at::Tensor equities = at::zeros({std::ssize(batch), 2});
  for (std::size_t i = 0; i < batch.size(); ++i) row_of(equities, i)[1] = batch[i].gap;
  return equities;
}

/// The equity of each row of chances, given by their logarithms.
at::Tensor equities_of(const at::Tensor& logarithms) {
  std::array<float, kOutcomeCount> points{};
  std::ranges::transform(kOutcomes, points.begin(), points_of);
  return logarithms.exp().mv(at::tensor(at::ArrayRef(points)));
}

struct MainLosses {
  at::Tensor targets;
  at::Tensor duels;
};

/// Most of a network's error is common to all the plays of a roll, and loses nothing. The duels
/// put weight on the rest.
MainLosses main_losses(const Matrices& main, Game game, std::span<const Sample> batch) {
  Samples rows(batch.begin(), batch.end());  // The batch, and then the rivals in its duels.
  std::vector<std::int64_t> pairs;
  for (std::int64_t i = 0; i < std::ssize(batch); ++i) {
    if (!batch[i].duel) continue;
    pairs.insert(pairs.end(), {i, std::ssize(rows)});
    rows.emplace_back(batch[i]).position = batch[i].rival;
  }
  const at::Tensor logarithms = run_main(main, &Matrix::latest, game, rows);
  MainLosses losses{divergence(logarithms.slice(0, 0, std::ssize(batch)), targets_of(batch)),
                    at::zeros({})};
  if (const auto duels = std::span(rows).subspan(batch.size()); !duels.empty()) {
    const at::Tensor scores = equities_of(logarithms).index_select(0, at::tensor(pairs));
    losses.duels = misranking(scores.view({-1, 2}), gaps_of(duels)) *
                   (kDuelWeight * duels.size() / batch.size());
  }
  return losses;
}

/// The scout learns which of two plays is better, not what either is worth: that is far easier.
at::Tensor scout_loss(const Matrices& scout, Game game, std::span<const Sample> batch) {
  std::vector<float> row(nn::board_inputs(game));
  SparseRows inputs(row.size());
  for (const Sample& sample : batch) {
    for (const Position& position : {sample.position, sample.rival}) {
      nn::encode_board(position, row);
      inputs.add_row(row.data());
    }
  }
  const at::Tensor scores = forward(scout, &Matrix::latest, std::move(inputs), scout.size()).back();
  return misranking(scores.view({-1, 2}), gaps_of(batch));
}

}  // namespace

struct Learner::State {
  Game game;
  Matrices main;
  Matrices scout;
  std::uint64_t steps = 0;

  void descend(Matrices& matrices, const at::Tensor& loss, const StepSettings& settings) const {
    loss.backward();
    const at::NoGradGuard plain_arithmetic;
    const double horizon = std::clamp(kAverageShare * steps, 1.0, kAverageSteps);
    for (Matrix& matrix : matrices) {
      matrix.latest.mul_(1 - settings.rate * settings.weight_decay);
      matrix.latest.sub_(matrix.optimiser.direction(matrix.latest.grad(), steps), settings.rate);
      matrix.latest.mutable_grad().reset();
      matrix.average.lerp_(matrix.latest, 1 / horizon);
    }
  }

  /// The tensors that a checkpoint holds beside the model, by name.
  std::map<std::string, at::Tensor> tensors() const {
    std::map<std::string, at::Tensor> all;
    for (const Matrices* matrices : {&main, &scout}) {
      for (std::size_t i = 0; i < matrices->size(); ++i) {
        const std::string prefix =
            fmt::format("learner.{}.{}.", matrices == &main ? "main" : "scout", i);
        all[prefix + "latest"] = (*matrices)[i].latest;
        for (const auto& [name, tensor] : (*matrices)[i].optimiser.state()) {
          all[prefix + name] = tensor;
        }
      }
    }
    return all;
  }
};

Learner::Learner(const nn::Network& start)
    : state_(
          std::make_unique<State>(State{start.game, Matrices(start.main.begin(), start.main.end()),
                                        Matrices(start.scout.begin(), start.scout.end())})) {
  at::set_num_threads(1);
  set_up_numerics();
}

Learner::Learner(Learner&&) noexcept = default;
Learner::~Learner() = default;

Losses Learner::learn(std::span<const Sample> batch, const StepSettings& settings) {
  at::internal::lazy_init_num_threads();
  const FlushDenormals flush;
  State& state = *state_;
  const MainLosses main = main_losses(state.main, state.game, batch);
  const at::Tensor scout = scout_loss(state.scout, state.game,
                                      batch.first((batch.size() + kScoutShare - 1) / kScoutShare));
  const Losses losses{main.targets.item<double>(), scout.item<double>()};
  if (!std::isfinite(losses.main + losses.scout)) {
    throw Diverged("the loss is no longer finite");
  }
  try {
    state.descend(
        state.main,
        main.targets + main.duels + crowding(state.main, state.game, batch, settings.density),
        settings);
    state.descend(state.scout, scout, settings);
  } catch (const c10::LinAlgError&) {
    throw Diverged("the gradients are no longer finite");
  }
  ++state.steps;
  return losses;
}

std::uint64_t Learner::steps() const {
  return state_->steps;
}

nn::Network Learner::network() const {
  nn::Network network{state_->game, {}, {}};
  for (const Matrix& matrix : state_->main) network.main.push_back(matrix.layer());
  for (const Matrix& matrix : state_->scout) network.scout.push_back(matrix.layer());
  return network;
}

Chances Learner::chances(const Rules& rules, const Position& position) const {
  Sample sample;
  sample.position = position;
  sample.option = rules.option_is_on();
  const at::Tensor row = run_main(state_->main, &Matrix::average, rules.game, {&sample, 1}).exp();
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
