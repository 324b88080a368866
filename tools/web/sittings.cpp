#include "tools/web/sittings.hpp"

#include <array>

#include "engine/notation/play_parser.hpp"
#include "engine/support/saved_file.hpp"
#include "tools/api/saved_games.hpp"
#include "tools/web/board_json.hpp"

namespace tavli::web {
namespace {

using api::Awaits;
using api::Sitting;

constexpr std::size_t kMostListed = 30;

Path file_of(const std::string& id) {
  for (const Path& file : api::saved_games()) {
    if (id_of(file) == id) return file;
  }
  throw InputError("there is no such saved game");
}

Json summary_of(const Sitting& sitting, const Path& file) {
  constexpr std::array kAwaits = {"next_game", "starter", "dice", "play", "engine", "nothing"};
  return {{"id", id_of(file)},
          {"name", file.stem().string()},
          {"game", name_of(sitting.game().rules.game)},
          {"number", sitting.record().games.size()},
          {"names", sitting.record().names},
          {"to", sitting.terms().length},
          {"score", sitting.state().score()},
          {"level", level_name(sitting.preferences.level)},
          {"own_dice", sitting.preferences.own_dice},
          {"awaits", kAwaits[static_cast<int>(sitting.awaits())]}};
}

/// It changes with every action, so that one from a page that is out of date can be refused.
std::string stamp_of(const Sitting& sitting) {
  return fmt::format("{:016x}", checksum(sitting.text()));
}

Json state_of(const Sitting& sitting, const Path& file) {
  const eval::GameRecord& game = sitting.game();
  const eval::Seat on_roll = sitting.seat_on_roll().value_or(api::kPerson);
  const eval::Seat viewer = sitting.terms().two_people ? on_roll : api::kPerson;
  Json json = summary_of(sitting, file);
  json.update(
      {{"stamp", stamp_of(sitting)},
       {"rules", options_in_force(game.rules)},
       {"two_players", sitting.terms().two_people},
       {"tutor", sitting.preferences.tutor},
       {"viewer", viewer},
       {"board", board_json(game.rules.game,
                            viewer == on_roll ? game.position() : game.position().flipped())}});
  if (const auto dice = sitting.opening_throw()) json["opening_throw"] = *dice;
  if (!game.turns.empty())
    json["last"] = turn_json(game.rules, game.turns.back(), game.turns.back().seat == viewer);
  if (const std::optional<Outcome> outcome = game.outcome()) {
    json["points"] = points_of(*outcome);
  } else {
    json["request"] = request_json(sitting.question());
    json["forced"] = sitting.awaits() == Awaits::kPlay &&
                     api::Engine::moves(sitting.question()).plays.size() == 1;
  }
  return json;
}

/// Returns what the answer has beside the state.
Json take_action(Sitting& sitting, const api::Engine& engine, api::Arguments& arguments) {
  const std::string action = arguments.text("action").value_or("show");
  const std::optional<std::string> play = arguments.text("play");
  const bool sure = arguments.flag("sure").value_or(false);
  if (const auto level = arguments.text("level"))
    sitting.preferences.level = api::parse_level(*level);
  sitting.preferences.tutor = arguments.flag("tutor").value_or(sitting.preferences.tutor);
  arguments.finish();
  if (action == "play" || action == "hint") {
    if (sitting.awaits() != Awaits::kPlay) throw InputError("it is not a person's turn to play");
    const api::Question question = sitting.question();
    if (action == "hint")
      return {{"hint", json_of(engine.rate(question, {.top = api::kHintPlays}))}};
    const Position after = parse_play(question.rules(), question.query.position,
                                      *question.query.dice, play.value_or(""));
    if (const std::optional<float> loss =
            sure ? std::nullopt : sitting.tutors_warning(engine, after)) {
      return {{"warning", api::rounded(*loss)}};
    }
    sitting.play(after);
  } else if (action == "resign") {
    if (!sure) return {{"cost", sitting.cost_of_resigning(engine)}};
    sitting.resign(engine);
  } else if (action == "engine") {
    sitting.let_engine_play(engine);
  } else if (action == "next_game") {
    sitting.begin_game();
  } else if (action == "undo") {
    if (!sitting.undo()) throw InputError("there is nothing to take back in this game");
  } else if (action != "show") {
    throw InputError("unknown action {}", quote(action));
  }
  return Json::object();
}

}  // namespace

Json Sittings::list() {
  Json all = Json::array();
  for (const Path& file : api::saved_games()) {
    try {
      all.push_back(summary_of(Sitting::from_text(read_file(file, eval::kMaxRecordBytes)), file));
    } catch (const InputError&) {
      continue;  // It is some other record.
    }
    if (all.size() == kMostListed) break;
  }
  return {{"sittings", all}};
}

std::string Sittings::record(const std::string& id) {
  return read_file(file_of(id), eval::kMaxRecordBytes);
}

Json Sittings::begin(api::Arguments& arguments) {
  api::SittingTerms terms{api::read_rules(arguments), {}};
  if (const auto games = arguments.text("game")) terms.games = parse_games(*games);
  if (const auto from = arguments.text("from")) terms.from = parse_query(*from);
  terms.length = arguments.number("to", 1, kLongestMatch).value_or(0);
  terms.seed = api::read_seed(arguments).value_or(api::fresh_seed());
  terms.two_people = arguments.flag("two_players").value_or(false);
  Sitting sitting(terms);
  sitting.preferences = {api::parse_level(arguments.text("level").value_or("expert")), false,
                         arguments.flag("tutor").value_or(terms.two_people),
                         engine_.models().sources()};
  if (const auto id = arguments.text("opponent")) {
    sitting.preferences.models =
        api::Models(std::vector<std::string>{folders_.model(*id), "builtin"}).sources();
  } else {
    for (const Game game : sitting.terms().games) engine_.models().for_game(game);
  }
  arguments.finish();
  const std::lock_guard lock(mutex_);
  SavedFile file(api::new_game_file(), eval::kMaxRecordBytes);
  if (file.bytes()) throw InputError("another game was begun at the same moment: try again");
  file.save(sitting.text());
  return state_of(sitting, file.path());
}

Json Sittings::act(api::Arguments& arguments) {
  const std::lock_guard lock(mutex_);
  SavedFile file(file_of(arguments.required("id")), eval::kMaxRecordBytes);
  Sitting sitting = Sitting::from_text(file.bytes().value_or(""));
  if (sitting.preferences.own_dice) throw InputError("a game with own dice goes on in tavli play");
  const std::string before = stamp_of(sitting);
  if (arguments.text("stamp").value_or(before) != before)
    throw InputError("this game has gone on elsewhere");
  const std::vector<std::string>& models = sitting.preferences.models;
  const bool usual = models.empty() || models == engine_.models().sources();
  const Json more = take_action(
      sitting, usual ? engine_ : api::Engine(api::Models(models), engine_.threads()), arguments);
  if (stamp_of(sitting) != before) file.save(sitting.text());
  Json json = state_of(sitting, file.path());
  json.update(more);
  return json;
}

}  // namespace tavli::web
