#include "train/cluster/workers.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <thread>
#include <utility>

#include "nn/files/model.hpp"
#include "train/cluster/message.hpp"

namespace tavli::train {
namespace {

enum class Order { kDismiss, kSelfPlay, kMatch };

/// `mpirun` kills every rank as soon as one has ended, so the others give rank 0 this long to save.
constexpr Seconds kTimeToSave{10};

std::string bytes_of(const nn::Network& network) {
  return nn::serialise_model({network, {}});
}

nn::Network read_network(MessageReader& message) {
  return nn::parse_model(message.text()).network;
}

/// A rank's part in a match. One that cannot open the same opponent plays no games.
eval::PerGame play_match(MessageReader& order, const Cluster& cluster, ThreadPool& pool) {
  auto terms = order.value<MatchTerms>();
  terms.seed += cluster.rank();
  const nn::Network model = read_network(order);
  const std::string name(order.text());
  const std::string_view identity = order.text();
  try {
    const Opponent opponent =
        order.at_end() ? Opponent(name, terms.rules) : Opponent(name, read_network(order));
    if (opponent.identity() != identity) return {};
    return opponent.play(model, terms, pool, cluster.stop());
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

ReadyNetwork::ReadyNetwork(nn::Network weights)
    : network(std::move(weights)), evaluator(nn::make_evaluator(network)) {}

Workers::Workers(Cluster& cluster, std::optional<int> threads)
    : cluster_(cluster),
      pool_(threads.value_or(cluster.rank() == 0 ? usable_cores() : cluster.share_of_cores())),
      threads_{threads.value_or(cluster.share_of_cores())} {
  if (cluster_.rank() != 0) {
    cluster_.send_to_first(std::to_string(threads_[0]));
    return;
  }
  for (int rank = 1; rank < cluster_.size(); ++rank) {
    threads_.push_back(std::stoi(cluster_.receive(rank).value_or("1")));
  }
}

void Workers::serve() {
  while (const std::optional<std::string> bytes = cluster_.broadcast()) {
    MessageReader order(*bytes);
    const auto kind = order.value<Order>();
    if (kind == Order::kDismiss) return;
    Message reply;
    if (kind == Order::kMatch) {
      reply.value(play_match(order, cluster_, pool_));
    } else {
      const auto settings = order.value<SelfPlay>();
      const GameRange games = order.list<GameRange>()[cluster_.rank()];
      const PlayedGames played = play_here(settings, *nn::make_evaluator(read_network(order)),
                                           games, [] { return Cost(); });
      reply.value(played.whole).value(played.cost);
      for (const Samples& game : played.samples) reply.list(game);
    }
    cluster_.send_to_first(std::move(reply.bytes));
  }
  std::this_thread::sleep_for(kTimeToSave);
}

int Workers::size() const {
  return std::accumulate(threads_.begin(), threads_.end(), 0);
}

PlayedGames Workers::play(const SelfPlay& settings, const ReadyNetwork& player, GameRange games,
                          const std::function<Cost()>& meanwhile) {
  CostMeter talking;
  const std::vector<GameRange> shares = share_out(games);
  if (cluster_.size() > 1) {
    cluster_.broadcast(Message()
                           .value(Order::kSelfPlay)
                           .value(settings)
                           .list(shares)
                           .text(bytes_of(player.network))
                           .bytes);
  }
  Cost busy;
  PlayedGames played;
  talking.add([&] {
    played = play_here(settings, *player.evaluator, shares[0], [&] { return busy = meanwhile(); });
    return Cost();
  });
  for (int rank = 1; rank < cluster_.size(); ++rank) {
    const std::optional<std::string> bytes = cluster_.receive(rank);
    played.whole &= bytes.has_value();
    if (!bytes) break;
    MessageReader reply(*bytes);
    played.whole &= reply.value<bool>();
    played.cost.beside(reply.value<Cost>());
    while (!reply.at_end()) played.samples.push_back(reply.list<Sample>());
  }
  meanwhile_share_ = busy.work / (played.cost.work + Seconds(1e-6));
  played.cost.then(talking.total());
  return played;
}

Strength Workers::measure(const nn::Network& model, const Opponent& opponent, MatchTerms terms) {
  terms.most_games = (terms.most_games + cluster_.size() - 1) / cluster_.size();
  if (cluster_.size() > 1) {
    Message order;
    order.value(Order::kMatch).value(terms).text(bytes_of(model));
    order.text(opponent.name()).text(opponent.identity());
    if (opponent.network()) order.text(bytes_of(*opponent.network()));
    cluster_.broadcast(std::move(order.bytes));
  }
  eval::PerGame points;
  const auto gather = [&] {
    for (int rank = 1; rank < cluster_.size(); ++rank) {
      const std::optional<std::string> reply = cluster_.receive(rank);
      if (reply) points.merge(MessageReader(*reply).value<eval::PerGame>());
    }
  };
  try {
    points = opponent.play(model, terms, pool_, cluster_.stop());
  } catch (...) {
    gather();  // Or their answers would be taken for those to the next order.
    throw;
  }
  gather();
  return Strength::of(points);
}

void Workers::dismiss() {
  if (cluster_.size() > 1) cluster_.broadcast(Message().value(Order::kDismiss).bytes);
}

bool Workers::must_stop() const {
  return cluster_.stop().stop_requested() || cluster_.broken();
}

/// Games in proportion to each rank's threads, less what rank 0 spends on `meanwhile`.
std::vector<GameRange> Workers::share_out(GameRange games) const {
  std::vector<double> free(threads_.begin(), threads_.end());
  free[0] = std::max(free[0] - meanwhile_share_ * size(), 1e-3);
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

PlayedGames Workers::play_here(const SelfPlay& settings, const Evaluator& evaluator,
                               GameRange games, const std::function<Cost()>& meanwhile) {
  PlayedGames played;
  played.samples.resize(games.count);
  played.cost = CostMeter().for_each(pool_, games.count + 1, [&](std::size_t task) {
    if (task == 0) return meanwhile();
    const CostMeter meter;
    if (!cluster_.stop().stop_requested()) {
      played.samples[task - 1] = play_game(settings, evaluator, games.first + task - 1);
    }
    return meter.total();
  });
  played.whole = !cluster_.stop().stop_requested();
  return played;
}

}  // namespace tavli::train
