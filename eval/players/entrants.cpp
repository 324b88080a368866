#include "eval/players/entrants.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/child_process.hpp"
#include "eval/players/gnubg_player.hpp"
#include "eval/players/heuristic.hpp"
#include "eval/players/ubgi_player.hpp"

namespace tavli::eval {
namespace {

constexpr std::string_view kExec = "exec:";

class SearchPlayer final : public Player {
 public:
  SearchPlayer(Evaluators evaluators, Limits limits)
      : evaluators_(std::move(evaluators)), limits_(std::move(limits)) {}

  void begin_game(const Rules& rules, Random /*random*/) override {
    search_.emplace(rules, evaluator_for(evaluators_, rules.game), limits_);
  }

  Position choose(const Position& position, Dice dice) override {
    return search_->choose(position, dice);
  }

 private:
  Evaluators evaluators_;
  Limits limits_;
  std::optional<Search> search_;
};

class RandomPlayer final : public Player {
 public:
  void begin_game(const Rules& rules, Random random) override {
    rules_ = rules;
    random_ = random;
  }

  Position choose(const Position& position, Dice dice) override {
    generate_plays(rules_, position, dice, plays_);
    return plays_[random_.below(static_cast<int>(plays_.size()))];
  }

 private:
  Rules rules_;
  Random random_{0};
  Plays plays_;
};

/// A player's text, taken apart.
struct Spec {
  std::string source;
  std::optional<int> ply;
  std::optional<Seconds> movetime;
  std::optional<std::string> name;
};

template <class T>
void set_once(std::optional<T>& setting, T value, std::string_view key) {
  if (setting) throw InputError("a player has {} twice", key);
  setting = std::move(value);
}

/// Takes settings off the end, so that a path, a command or a name may hold commas.
Spec parse_spec(std::string_view text) {
  Spec spec;
  text = trim(text);
  for (auto comma = text.rfind(','); comma != std::string_view::npos && comma > 0;
       comma = text.rfind(',', comma - 1)) {
    const std::string_view setting = trim(text.substr(comma + 1));
    const std::string_view value = trim(setting.substr(setting.find('=') + 1));
    if (setting.starts_with("ply=")) {
      set_once(spec.ply, read_number("a player's ply", value, 0, kMaxPly), "ply=");
    } else if (setting.starts_with("name=")) {
      if (value.empty()) throw InputError("a player's name= is empty");
      set_once(spec.name, printable(value), "name=");
    } else if (setting.starts_with("movetime=") && !text.starts_with(kExec)) {
      set_once(spec.movetime, parse_duration(value), "movetime=");
    } else {
      continue;
    }
    text = text.substr(0, comma);
  }
  spec.source = trim(text);
  if (spec.source.empty()) throw InputError("a player needs a source, such as builtin");
  return spec;
}

std::string describe(const Limits& limits) {
  if (!limits.time) return fmt::format("at {} ply", limits.ply);
  return fmt::format("up to {} ply in {:g} ms", limits.ply, limits.time->count() * 1e3);
}

Evaluators open_source(const std::string& source, const PlayerContext& context) {
  const auto is_there = [](std::string_view part) {
    std::error_code ignored;
    return part == "builtin" || std::filesystem::exists(part, ignored);
  };
  if (is_there(source)) return context.open_models(source);
  for (auto plus = source.find('+'); plus != std::string::npos; plus = source.find('+', plus + 1)) {
    if (!is_there(source.substr(0, plus))) continue;
    Evaluators first = context.open_models(source.substr(0, plus));
    Evaluators second = context.open_models(source.substr(plus + 1));
    // `builtin` has both games, and fills in for the one that the other lacks.
    if (first.size() > second.size()) std::swap(first, second);
    for (const SharedEvaluator& other : second) {
      if (first.size() == 1 && other->game() != first[0]->game()) first.push_back(other);
    }
    if (first.size() == kGames.size()) return first;
    throw InputError("{} joins two {} models: + takes one for each game", quote(source),
                     title_of(first[0]->game()));
  }
  throw InputError(
      "unknown player {}: expected builtin, a model file, a training folder, random, heuristic, "
      "gnubg or exec:COMMAND, then perhaps ,ply=N or ,name=TEXT",
      quote(source));
}

Entrant entrant_of(const Spec& spec, const PlayerContext& context) {
  const std::vector both(kGames.begin(), kGames.end());
  const std::optional<Seconds> time = spec.movetime || spec.ply ? spec.movetime : context.movetime;
  const Limits limits{.ply = spec.ply.value_or(time ? kMaxPly : 0), .time = time};
  const Seconds timeout = context.timeout;
  if (spec.source == "random") {
    if (spec.ply > 0 || spec.movetime) throw InputError("the player random does not search");
    return {"", "random", both, false, [] { return std::make_unique<RandomPlayer>(); }};
  }
  if (spec.source == "heuristic") {
    return search_entrant("", {make_heuristic(Game::kPortes), make_heuristic(Game::kPlakoto)},
                          limits);
  }
  if (spec.source == "gnubg") {
    if (time) throw InputError("gnubg cannot play to a time: give it ,ply=N");
    return {"", "gnubg " + describe(limits), {Game::kPortes}, true, [=, program = find_gnubg()] {
              return make_gnubg_player(program, limits.ply, timeout);
            }};
  }
  if (spec.source.starts_with(kExec)) {
    const std::vector<std::string> command = split_command(spec.source.substr(kExec.size()));
    return {"", spec.source + " " + describe(limits), both, false,
            [=] { return make_ubgi_player(command, limits, timeout); }};
  }
  return search_entrant("", open_source(spec.source, context), limits);
}

}  // namespace

const Evaluator& evaluator_for(const Evaluators& evaluators, Game game) {
  return **std::ranges::find(evaluators, game, &Evaluator::game);
}

Entrant parse_entrant(std::string_view text, const PlayerContext& context) {
  const Spec spec = parse_spec(text);
  Entrant entrant = entrant_of(spec, context);
  entrant.name = spec.name.value_or(printable(trim(text)));
  entrant.identity = printable(entrant.identity);
  return entrant;
}

Entrant search_entrant(std::string name, Evaluators evaluators, const Limits& limits) {
  Entrant entrant;
  entrant.name = std::move(name);
  for (const SharedEvaluator& evaluator : evaluators) {
    entrant.games.push_back(evaluator->game());
    entrant.identity += fmt::format("{} {}, ", name_of(evaluator->game()), evaluator->id());
  }
  entrant.identity += describe(limits);
  entrant.make_player = [evaluators = std::move(evaluators), limits] {
    return std::make_unique<SearchPlayer>(evaluators, limits);
  };
  return entrant;
}

void check_can_play(const Entrant& entrant, const Rules& rules) {
  if (std::ranges::count(entrant.games, rules.game) == 0) {
    throw InputError("{} plays only {}, not {}", quote(entrant.name), title_of(entrant.games[0]),
                     title_of(rules.game));
  }
  if (entrant.needs_hit_and_run && !rules.hit_and_run) {
    throw InputError("{} does not know the ban on hit and run: add --hit-and-run",
                     quote(entrant.name));
  }
}

void make_names_distinct(std::vector<Entrant>& entrants) {
  std::set<std::string> taken;
  for (Entrant& entrant : entrants) {
    const std::string name = entrant.name;
    for (int number = 2; !taken.insert(entrant.name).second; ++number) {
      entrant.name = fmt::format("{} ({})", name, number);
    }
  }
}

}  // namespace tavli::eval
