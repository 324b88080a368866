#include "bench/workload.hpp"

#include <cstdlib>
#include <stdexcept>

#include <fmt/format.h>

#include "engine/search/greedy.hpp"
#include "engine/search/search.hpp"
#include "engine/support/temporary_folder.hpp"
#include "eval/players/child_process.hpp"
#include "eval/players/gnubg_player.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::bench {

Game game_of(benchmark::State& state) {
  const Game game = kGames[state.range(0)];
  state.SetLabel(std::string(name_of(game)));
  return game;
}

const Evaluator& model_of(Game game) {
  return *nn::builtin_evaluator(game);
}

SharedEvaluator judged_model(benchmark::State& state) {
  const char* source = std::getenv("TAVLI_BENCH_MODEL");
  if (source == nullptr) return nn::builtin_evaluator(game_of(state));
  const nn::Network network = nn::load_model(Path(source)).network;
  if (network.game == game_of(state)) return nn::make_evaluator(network);
  state.SkipWithError("the model is for another game");
  return nullptr;
}

eval::GameRecord real_game(Game game, int index) {
  eval::GameRecord record{rules_of(game), {}};
  Greedy greedy(record.rules, model_of(game));
  Random random = Random(1).stream(index);
  for (eval::Seat seat = 0; !record.outcome(); seat ^= 1) {
    const Dice dice = roll(random);
    const Position position = record.position();
    record.turns.push_back({seat, position, dice, greedy.best_play(position, dice, kPoints).after});
  }
  return record;
}

std::vector<eval::TurnRecord> real_decisions(Game game, std::size_t count) {
  std::vector<eval::TurnRecord> decisions;
  for (int index = 0; decisions.size() < count; ++index) {
    for (const eval::TurnRecord& turn : real_game(game, index).turns) {
      if (legal_plays(rules_of(game), turn.before, turn.dice).size() > 1) decisions.push_back(turn);
    }
  }
  decisions.resize(count);
  return decisions;
}

std::string output_of(const std::vector<std::string>& command) {
  eval::ChildProcess process(command);
  std::string output;
  while (const auto line = process.channel().read_line({}, std::chrono::hours(1))) {
    output += *line + '\n';
  }
  return output;
}

std::string gnubg_output(const std::string& script) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "script";
  replace_file(file,
               "set threads 1\nset cube use off\nset jacoby off\nset player 0 human\n" + script,
               Sync::kNo);
  return output_of({eval::find_gnubg(), "-t", "-q", "-r", "-s", folder.path(), "-c", file});
}

std::string our_filters_for_gnubg(std::string_view use) {
  std::string commands;
  for (int ply = 1; ply <= 2; ++ply) {
    for (int done = 0; done < ply; ++done) {
      const auto [count, window] = Pruning().filters[done];
      commands += fmt::format("set {} movefilter {} {} 0 {} {}\n", use, ply, done, count, window);
    }
  }
  return commands;
}

double number_after(std::string_view text, std::string_view label) {
  const auto at = text.find(label);
  if (at == std::string_view::npos) {
    throw std::runtime_error(fmt::format("no \"{}\" in this output: {}", label, text));
  }
  return std::stod(std::string(text.substr(at + label.size(), 40)));
}

}  // namespace tavli::bench
