#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/api/saved_games.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/play/dialogue.hpp"

namespace tavli::tools {
namespace {

Path newest_game_file() {
  const std::vector<Path> files = api::saved_games();
  if (!files.empty()) return files.front();
  throw InputError("there is no game to resume in {}", quote(api::games_folder().string()));
}

struct PlayJob {
  EngineOptions engine_options;
  RuleChanges rules;
  std::vector<Game> games;
  std::optional<int> length;
  std::optional<api::Level> level;
  std::optional<std::uint64_t> seed;
  std::optional<Query> from;
  std::string out;
  std::string encoding;
  bool two_people = false;
  bool own_dice = false;
  bool tutor = false;
  bool resume = false;

  void declare(Command& command) {
    command.option("GAME", "", "GAME[,GAME], taken in turn (default: portes; with --to, all)",
                   [this](const std::string& value) { games = parse_games(value); });
    command.integer("--to", length, 1, kLongestMatch, "Play a match to this many points");
    command.option("--level", "NAME", "beginner, casual, strong or expert (default)",
                   [this](const std::string& value) { level = api::parse_level(value); });
    command.option("--from", "POSITION", "Start there, with you on roll; dice may follow",
                   [this](const std::string& value) { from = parse_query(value); });
    command.flag("--two-players", two_people, "Two people at one board, with the tutor watching");
    command.flag("--tutor", tutor, "Warn before a blunder");
    command.flag("--own-dice", own_dice, "Type the dice in, to play beside a real board");
    command.text("--out", "FILE", out, "Where to save (default: in ~/.local/share/tavli)");
    command.flag("--resume", resume, "Go on with the game in --out, or else the latest");
    declare_encoding(command, encoding);
    rules.declare(command);
    engine_options.declare(command);
    declare_seed(command, seed);
    command.examples(
        {"tavli play plakoto --level casual --tutor", "tavli play --to 7", "tavli play --resume"});
  }

  int run() {
    Path path = out;
    if (out.empty()) path = resume ? newest_game_file() : api::new_game_file();
    if (resume) open_for_reading(path);
    refuse_to_overwrite(path, true);
    SavedFile file(path, eval::kMaxRecordBytes);
    if (!resume && file.bytes()) {
      throw InputError("{} already exists: add --resume to go on with it", quote(path.string()));
    }
    api::Sitting sitting = resume ? resumed(path, file.bytes().value_or("")) : fresh();
    api::Preferences& preferences = sitting.preferences;
    preferences.level = level.value_or(preferences.level);
    preferences.own_dice |= own_dice;
    preferences.tutor |= tutor || (two_people && !resume);
    const api::Engine engine = engine_options.make_engine(preferences.models);
    preferences.models = engine.models().sources();
    for (const Game game : sitting.terms().games) engine.models().for_game(game);
    Dialogue(std::move(sitting), file, engine).run();
    return 0;
  }

  api::Sitting fresh() const {
    api::SittingTerms terms{
        rules.over({}), games, length.value_or(0), seed.value_or(api::fresh_seed()), true,
        two_people,     from};
    return api::Sitting(terms);
  }

  api::Sitting resumed(const Path& path, const std::string& bytes) const {
    try {
      api::Sitting sitting = api::Sitting::from_text(bytes, encoding);
      const api::SittingTerms& terms = sitting.terms();
      if (!games.empty() && games != terms.games) throw InputError("the game differs");
      if (length && length != terms.length) throw InputError("--to differs");
      if (seed && seed != terms.seed) throw InputError("--seed differs");
      if (two_people && !terms.two_people) throw InputError("--two-players differs");
      if (from && !(terms.from && terms.from->position == from->position))
        throw InputError("--from differs");
      if (rules.over(terms.rules) != terms.rules) throw InputError("a rule option differs");
      return sitting;
    } catch (const InputError& error) {
      throw InputError("cannot resume {}: {}", quote(path.string()), error.what());
    }
  }
};

}  // namespace

void add_play(Command& program) {
  program.add<PlayJob>("play", "Play a game or a match against the engine");
}

}  // namespace tavli::tools
