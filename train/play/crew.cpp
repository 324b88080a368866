#include "train/play/crew.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include <nlohmann/json.hpp>

#include "nn/files/model.hpp"
#include "train/cpu_stopwatch.hpp"
#include "train/play/self_play.hpp"
#include "train/recipe_json.hpp"

namespace tavli::train {
namespace {

// Ranks run the same build on the same kind of machine, so samples travel as their bytes.
static_assert(std::is_trivially_copyable_v<Sample>);

constexpr nn::TensorFile::Format kOrderFormat{"tavli-order", 1};

std::string write_order(const Recipe& recipe, const nn::Network& network, GameRange games) {
  nn::TensorFile order(kOrderFormat);
  nn::store_model({network, {}}, order);
  order.set_text("recipe", nlohmann::json(recipe).dump());
  order.set_text("first", std::to_string(games.first));
  order.set_text("count", std::to_string(games.count));
  return order.serialise();
}

std::string write_harvest(const Harvest& harvest) {
  std::string bytes(reinterpret_cast<const char*>(&harvest.playing), sizeof harvest.playing);
  return bytes.append(reinterpret_cast<const char*>(harvest.samples.data()),
                      harvest.samples.size() * sizeof(Sample));
}

Harvest read_harvest(std::string_view bytes) {
  Harvest harvest;
  std::copy_n(bytes.begin(), sizeof harvest.playing, reinterpret_cast<char*>(&harvest.playing));
  bytes.remove_prefix(sizeof harvest.playing);
  harvest.samples.resize(bytes.size() / sizeof(Sample));
  std::ranges::copy(bytes, reinterpret_cast<char*>(harvest.samples.data()));
  return harvest;
}

void append(Harvest& whole, const Harvest& part) {
  whole.samples.insert(whole.samples.end(), part.samples.begin(), part.samples.end());
  whole.playing += part.playing;
}

}  // namespace

Crew::Crew(Cluster& cluster, int threads) : cluster_(cluster), pool_(threads), threads_{threads} {
  if (cluster_.rank() != 0) {
    cluster_.send(0, std::to_string(threads));
    return;
  }
  for (int rank = 1; rank < cluster_.size(); ++rank) {
    threads_.push_back(std::stoi(cluster_.receive(rank).value_or("1")));
  }
}

int Crew::size() const {
  return std::accumulate(threads_.begin(), threads_.end(), 0);
}

Harvest Crew::play(const Recipe& recipe, const nn::Network& network, const Evaluator& evaluator,
                   GameRange games, const std::function<void()>& meanwhile) {
  const std::vector<GameRange> shares = share_out(games);
  for (int rank = 1; rank < cluster_.size(); ++rank) {
    cluster_.send(rank, write_order(recipe, network, shares[rank]));
  }
  Seconds busy{};
  Harvest harvest = play_here(recipe, evaluator, shares[0], [&] {
    const CpuStopwatch stopwatch;
    meanwhile();
    busy = stopwatch.elapsed();
  });
  for (int rank = 1; rank < cluster_.size(); ++rank) {
    const std::optional<std::string> reply = cluster_.receive(rank);
    append(harvest,
           reply ? read_harvest(*reply) : play_here(recipe, evaluator, shares[rank], [] {}));
  }
  meanwhile_share_ = busy / (busy + harvest.playing + Seconds(1e-6));
  return harvest;
}

void Crew::dismiss() {
  for (int rank = 1; rank < cluster_.size(); ++rank) cluster_.send(rank, "");
}

void Crew::serve() {
  for (;;) {
    const std::string bytes = cluster_.receive(0).value_or("");
    if (bytes.empty()) return;
    const auto order = nn::TensorFile::parse(bytes, kOrderFormat);
    const Harvest harvest = play_here(nlohmann::json::parse(order.text("recipe")).get<Recipe>(),
                                      *nn::make_evaluator(nn::fetch_model(order).network),
                                      {order.number("first"), order.number("count")}, [] {});
    cluster_.send(0, write_harvest(harvest));
  }
}

/// Games in proportion to each rank's threads, less what rank 0 spends on `meanwhile`.
std::vector<GameRange> Crew::share_out(GameRange games) const {
  std::vector<double> free(threads_.begin(), threads_.end());
  free[0] -= std::min(meanwhile_share_ * size(), 0.999);
  std::partial_sum(free.begin(), free.end(), free.begin());
  std::vector<GameRange> shares;
  std::uint64_t given = 0;
  for (const double so_far : free) {
    const std::uint64_t end = std::llround(so_far / free.back() * games.count);
    shares.push_back({games.first + given, end - given});
    given = end;
  }
  return shares;
}

Harvest Crew::play_here(const Recipe& recipe, const Evaluator& evaluator, GameRange games,
                        const std::function<void()>& meanwhile) {
  std::vector<Harvest> parts(games.count);
  pool_.for_each(games.count + 1, [&](std::size_t task) {
    if (task == 0) return meanwhile();
    const CpuStopwatch stopwatch;
    parts[task - 1] = {play_game(recipe, evaluator, games.first + task - 1), stopwatch.elapsed()};
  });
  Harvest harvest;
  for (const Harvest& part : parts) append(harvest, part);
  return harvest;
}

}  // namespace tavli::train
