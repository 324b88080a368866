#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "bench/workload.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/exact.hpp"
#include "engine/search/greedy.hpp"
#include "engine/support/files.hpp"
#include "eval/players/gnubg_player.hpp"
#include "nn/files/model_source.hpp"
#include "nn/inference/kernels.hpp"

namespace tavli::bench {
namespace {

/// The plays of real turns that need the network.
struct RealPlays {
  Rules rules;
  std::vector<Plays> turns;
  double count = 0;

  RealPlays(Game game, std::size_t decisions) : rules(rules_of(game)) {
    for (const eval::TurnRecord& turn : real_decisions(game, decisions)) {
      Plays& plays = turns.emplace_back(legal_plays(rules, turn.before, turn.dice));
      std::erase_if(plays, is_tabled);
      count += plays.size();
    }
  }

  double seconds_to_rate() const {
    std::vector<Chances> chances(4096);
    const Evaluator& model = model_of(rules.game);
    return seconds_for([&] {
      for (const Plays& plays : turns) model.evaluate(rules, plays, chances);
    });
  }
};

/// Positions rated a second, features included, beside gnubg choosing among the same plays at 0
/// ply. For the other games it still rates those of Portes.
void evaluation(benchmark::State& state) {
  constexpr std::size_t kTurns = 5000;
  const RealPlays plays(game_of(state), kTurns);
  const RealPlays their_plays(kBackgammon.game, kTurns);
  const std::vector<eval::TurnRecord> turns = real_decisions(kBackgammon.game, kTurns);
  double ours = 0;
  double theirs = 0;
  for ([[maybe_unused]] auto _ : state) {
    // A new one, whose cache is empty.
    const auto gnubg = eval::make_gnubg_player({{eval::find_gnubg()}}, {});
    gnubg->begin_game(kBackgammon, kPoints, Random(0));
    ours += plays.count / plays.seconds_to_rate();
    theirs += their_plays.count / seconds_for([&] {
                for (const eval::TurnRecord& turn : turns) gnubg->choose(turn.before, turn.dice);
              });
  }
  state.counters["a_second"] = ours / state.iterations();
  state.counters["gnubg"] = theirs / state.iterations();
  state.counters["times_gnubg"] = ours / theirs;
  state.SetLabel(std::string(name_of(plays.rules.game)).append(", ").append(nn::vector_target()));
}
BENCHMARK(evaluation)->DenseRange(0, kLastGame)->Iterations(5)->Unit(benchmark::kSecond);

/// The same without gnubg. It writes its positions to the file that TAVLI_BENCH_POSITIONS names.
void batch(benchmark::State& state) {
  const RealPlays plays(game_of(state), 10'000);
  for ([[maybe_unused]] auto _ : state)
    state.counters["a_second"] = plays.count / plays.seconds_to_rate();
  const char* file = std::getenv("TAVLI_BENCH_POSITIONS");
  if (file == nullptr) return;
  std::string lines;
  for (const Plays& turn : plays.turns) {
    for (const Position& after : turn) lines += format_position(plays.rules.game, after) + '\n';
  }
  replace_file(file, lines, Sync::kNo);
}
BENCHMARK(batch)->DenseRange(0, kLastGame)->Iterations(1)->Unit(benchmark::kSecond);

void move_generation(benchmark::State& state) {
  const Game game = game_of(state);
  const std::vector<eval::TurnRecord> turns = real_decisions(game, 3000);
  Plays plays;
  for ([[maybe_unused]] auto _ : state) {
    for (const eval::TurnRecord& turn : turns) {
      generate_plays(rules_of(game), turn.before, turn.dice, plays);
      state.SetItemsProcessed(state.items_processed() + std::ssize(plays));
    }
  }
}
BENCHMARK(move_generation)->DenseRange(0, kLastGame)->Unit(benchmark::kMillisecond);

/// What 16-bit integers cost: their error in equity, and the equity that their choice of play
/// loses in the eyes of the float network.
void rounding(benchmark::State& state) {
  const RealPlays plays(game_of(state), 2000);
  const nn::Network network = nn::builtin_model(plays.rules.game).network;
  const Greedy greedy(plays.rules, model_of(plays.rules.game));
  double squares = 0;
  double lost = 0;
  for ([[maybe_unused]] auto _ : state) {
    for (const Plays& turn : plays.turns) {
      std::vector<std::pair<double, double>> equities;  // The opponent's: in integers, in floats.
      for (const Position& after : turn) {
        equities.emplace_back(equity(greedy.rate(after)),
                              equity(reference_chances(network, plays.rules, after)));
        squares += std::pow(equities.back().first - equities.back().second, 2);
      }
      if (turn.empty()) continue;
      lost += std::ranges::min(equities).second -
              std::ranges::min(equities, {}, [](const auto& pair) { return pair.second; }).second;
    }
  }
  state.counters["rms_error"] = std::sqrt(squares / plays.count);
  state.counters["loss_a_decision"] = lost / plays.turns.size();
}
BENCHMARK(rounding)->DenseRange(0, kLastGame)->Iterations(1)->Unit(benchmark::kSecond);

#ifdef __x86_64__

/// 16-bit multiply-adds a second with AVX2, when nothing has to be loaded.
__attribute__((target("avx2"))) double peak_rate() {
  constexpr int kRounds = 20'000'000;
  const Stopwatch stopwatch;
  for (int i = 0; i < kRounds; ++i) {
    asm volatile(
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
        "vpmulhrsw %%ymm8, %%ymm9, %%ymm10\n"
        "vpaddw %%ymm10, %%ymm\\n, %%ymm\\n\n"
        ".endr" ::
            : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm10");
  }
  asm volatile("vzeroupper");
  return kRounds * 8.0 * 16 / stopwatch.elapsed().count();
}

/// The multiply-adds that the kernels really do, skipped zeros left out, as a share of the peak.
void arithmetic(benchmark::State& state) {
  const KeepToAvx2 avx2;
  if (nn::vector_target() != "AVX2") return state.SkipWithError("this measures the AVX2 path");
  const RealPlays plays(game_of(state), 2000);
  const nn::Network network = nn::builtin_model(plays.rules.game).network;
  double products = 0;
  for (const Plays& turn : plays.turns) {
    for (const Position& after : turn) {
      Eigen::VectorXf values(network.main.front().inputs());
      nn::encode(plays.rules, after, {values.data(), static_cast<std::size_t>(values.size())});
      Eigen::Index used = (values.tail(tactical_inputs(network.features)).array() > 0).count();
      for (const nn::Layer& layer : network.main) {
        products += used * layer.outputs();
        values = (layer.weights * values + layer.bias).cwiseMax(0.0F).eval();
        used = (values.array() > 0).count();
      }
    }
  }
  double share = 0;
  for ([[maybe_unused]] auto _ : state) share += products / plays.seconds_to_rate() / peak_rate();
  state.counters["a_position"] = products / plays.count;
  state.counters["share_of_peak"] = share / state.iterations();
}
BENCHMARK(arithmetic)->DenseRange(0, kLastGame)->Iterations(10)->Unit(benchmark::kSecond);

#endif

}  // namespace
}  // namespace tavli::bench
