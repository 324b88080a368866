#include <ctime>

#include <fmt/chrono.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/play/dialogue.hpp"

namespace tavli::tools {
namespace {

/// Where games go when the user names no file.
Path games_folder() {
  if (const std::optional<Path> folder = user_data_folder()) return *folder;
  throw InputError("HOME is not set: name the file for the game with --out");
}

Path new_game_file() {
  std::filesystem::create_directories(games_folder());
  const std::string now = fmt::format("{:%Y-%m-%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  Path file = games_folder() / (now + ".mat");
  for (int n = 2; std::filesystem::exists(file); ++n) {
    file.replace_filename(fmt::format("{}-{}.mat", now, n));
  }
  return file;
}

Path newest_game_file() {
  std::optional<std::filesystem::directory_entry> newest;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(games_folder(), ignored)) {
    if (entry.path().extension() != ".mat") continue;
    if (!newest || entry.last_write_time() > newest->last_write_time()) newest = entry;
  }
  if (!newest) throw InputError("there is no game to resume in {}", quote(games_folder().string()));
  return newest->path();
}

struct PlayJob {
  EngineOptions engine_options;
  RuleChanges rules;
  std::vector<Game> games;
  std::optional<int> length;
  std::optional<api::Level> level;
  std::optional<std::uint64_t> seed;
  std::string out;
  bool own_dice = false;
  bool tutor = false;
  bool resume = false;

  void declare(Command& command) {
    command.option("GAME", "", "GAME[,GAME], taken in turn (default: portes; with --to, all)",
                   [this](const std::string& value) { games = parse_games(value); });
    command.integer("--to", length, 1, kLongestMatch, "Play a match to this many points");
    command.option("--level", "NAME", "beginner, casual, strong or expert (default)",
                   [this](const std::string& value) { level = api::parse_level(value); });
    command.flag("--tutor", tutor, "Warn before a blunder");
    command.flag("--own-dice", own_dice, "Type the dice in, to play beside a real board");
    command.text("--out", "FILE", out, "Where to save (default: in ~/.local/share/tavli)");
    command.flag("--resume", resume, "Go on with the game in --out, or else the latest");
    rules.declare(command);
    engine_options.declare(command);
    declare_seed(command, seed);
    command.examples(
        {"tavli play plakoto --level casual --tutor", "tavli play --to 7", "tavli play --resume"});
  }

  int run() {
    const api::Engine engine = engine_options.make_engine();
    Path file = out;
    if (resume && out.empty()) file = newest_game_file();
    api::Sitting sitting = resume ? resumed(file) : fresh();
    api::Preferences& preferences = sitting.preferences;
    preferences.level = level.value_or(preferences.level);
    preferences.own_dice |= own_dice;
    preferences.tutor |= tutor;
    for (const Game game : sitting.terms().games) engine.models().for_game(game);
    if (file.empty()) file = new_game_file();
    Dialogue(std::move(sitting), file, engine).run();
    return 0;
  }

  api::Sitting fresh() const {
    if (!out.empty() && std::filesystem::exists(out)) {
      throw InputError("{} already exists: add --resume to go on with it", quote(out));
    }
    if (!out.empty()) refuse_to_overwrite(out, false);
    api::SittingTerms terms{rules.over({}), games, length.value_or(0), seed.value_or(fresh_seed())};
    if (games.empty())
      terms.games.assign(kGames.begin(), length ? kGames.end() : kGames.begin() + 1);
    return api::Sitting(terms);
  }

  api::Sitting resumed(const Path& file) const {
    std::string bytes = read_file(file, eval::kMaxRecordBytes);
    try {
      api::Sitting sitting = api::Sitting::from_text(std::move(bytes));
      const api::SittingTerms& terms = sitting.terms();
      if (!games.empty() && games != terms.games) throw InputError("the game differs");
      if (length && length != terms.length) throw InputError("--to differs");
      if (seed && seed != terms.seed) throw InputError("--seed differs");
      if (rules.over(terms.rules) != terms.rules) throw InputError("a rule option differs");
      return sitting;
    } catch (const InputError& error) {
      throw InputError("cannot resume {}: {}", quote(file.string()), error.what());
    }
  }
};

}  // namespace

void add_play(Command& program) {
  program.add<PlayJob>("play", "Play a game or a match against the engine");
}

}  // namespace tavli::tools
