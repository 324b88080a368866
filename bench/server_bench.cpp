// The server, as its clients meet it.

#include <httplib.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "bench/workload.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "eval/players/child_process.hpp"

namespace tavli::bench {
namespace {

class RunningServer {
 public:
  httplib::Client client() const {
    httplib::Client client(address_.substr(0, address_.size() - 1));
    client.set_keep_alive(true);
    client.set_tcp_nodelay(true);
    return client;
  }

  double megabytes() const {
    std::ifstream status(fmt::format("/proc/{}/status", process_.id()));
    return number_after(std::string(std::istreambuf_iterator(status), {}), "VmRSS:") / 1024;
  }

 private:
  eval::ChildProcess process_{{TAVLI_PROGRAM, "serve", "--port", "0", "--no-browser"}};
  std::string address_ = process_.channel().read_line({}, Seconds(30)).value();
};

std::vector<std::string> requests(std::string_view options) {
  std::vector<std::string> bodies;
  for (const Game game : kGames) {
    for (const eval::TurnRecord& turn : real_decisions(game, 100)) {
      bodies.push_back(fmt::format(R"({{"position":"{}","dice":"{}",{}}})",
                                   format_position(game, turn.before), format_dice(turn.dice),
                                   options));
    }
  }
  return bodies;
}

bool ask(httplib::Client& client, const std::string& body) {
  const httplib::Result result = client.Post("/api/rate", body, "application/json");
  return result && result->status == 200;
}

/// Rankings of every play at 0 ply, to 16 clients that share the machine.
void server_answers(benchmark::State& state) {
  constexpr int kClients = 16;
  const RunningServer server;
  const std::vector<std::string> bodies = requests(R"("ply":0)");
  std::atomic<int> answers = 0;
  double seconds = 0;
  for ([[maybe_unused]] auto _ : state) {
    seconds += seconds_for([&] {
      std::vector<std::jthread> clients(kClients);
      for (std::jthread& thread : clients) {
        thread = std::jthread([&] {
          httplib::Client client = server.client();
          for (const std::string& body : bodies) answers += ask(client, body) ? 1 : 0;
        });
      }
    });
    if (answers <= 5 * kClients * std::ssize(bodies))
      state.counters["early_mb"] = server.megabytes();
  }
  state.counters["a_second"] = answers / seconds;
  state.counters["failed"] = state.iterations() * kClients * bodies.size() - answers;
  state.counters["late_mb"] = server.megabytes();
}
BENCHMARK(server_answers)->Iterations(15)->Unit(benchmark::kSecond);

/// The best five plays at 2 ply, alone and while a rollout has every core.
void server_hint(benchmark::State& state) {
  const RunningServer server;
  const std::vector<std::string> bodies = requests(R"("top":5)");
  const auto time_hints = [&](const std::string& name) {
    httplib::Client client = server.client();
    std::vector<double> times(bodies.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
      times[i] = 1e3 * seconds_for([&] {
                   if (!ask(client, bodies[i])) state.SkipWithError("a hint failed");
                 });
    }
    std::ranges::sort(times);
    state.counters[name + "_median_ms"] = times[times.size() / 2];
    state.counters[name + "_99th_ms"] = times[times.size() * 99 / 100];
  };
  for ([[maybe_unused]] auto _ : state) {
    time_hints("alone");
    const std::jthread rollout([&](const std::stop_token& stop) {
      httplib::Request request;
      request.method = "POST";
      request.path = "/api/rollout";
      request.body = R"({"position":"plakoto","dice":"65","trials":1000000})";
      request.set_header("Accept", "application/x-ndjson");
      request.content_receiver = [&](auto... /*chunk*/) { return !stop.stop_requested(); };
      server.client().send(request);
    });
    time_hints("busy");
  }
}
BENCHMARK(server_hint)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace tavli::bench
