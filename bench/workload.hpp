#pragma once

#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "engine/search/evaluator.hpp"
#include "engine/support/duration.hpp"
#include "eval/records/record.hpp"

// What the benchmarks share. Where one compares us with gnubg, the two take turns within it, so
// that a machine whose speed drifts treats them alike.

namespace tavli::bench {

/// Portes with hit and run, which gnubg can play too; or another game.
constexpr Rules rules_of(Game game) {
  return kBackgammon.for_game(game);
}

inline constexpr int kLastGame = kGames.size() - 1;

/// The game that a benchmark's first argument numbers; it becomes the label too.
Game game_of(benchmark::State& state);

const Evaluator& model_of(Game game);

/// The model that TAVLI_BENCH_MODEL names, or else the built-in one. If it is not for the
/// benchmark's game, this skips the benchmark and returns null.
SharedEvaluator judged_model(benchmark::State& state);

/// The same seeded games every time: the built-in model against itself, at 0 ply.
eval::GameRecord real_game(Game game, int index);

/// The turns of those games that have a choice.
std::vector<eval::TurnRecord> real_decisions(Game game, std::size_t count);

/// While it lives, the kernels use no wider vectors than AVX2's.
struct KeepToAvx2 {
  KeepToAvx2() { hwy::DisableTargets(HWY_AVX2 - 1); }
  KeepToAvx2(const KeepToAvx2&) = delete;
  KeepToAvx2& operator=(const KeepToAvx2&) = delete;
  ~KeepToAvx2() { hwy::DisableTargets(0); }
};

template <class Work>
double seconds_for(Work work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.elapsed().count();
}

/// Runs a program to its end, and returns what it wrote.
std::string output_of(const std::vector<std::string>& command);

/// Runs commands in a fresh gnubg, cubeless and on one thread, and returns what it wrote.
std::string gnubg_output(const std::string& script);

/// The commands that give gnubg our move filters, for its `evaluation` or its `analysis`.
std::string our_filters_for_gnubg(std::string_view use);

/// The number that follows the first `label` in a text. Throws if there is none.
double number_after(std::string_view text, std::string_view label);

}  // namespace tavli::bench
