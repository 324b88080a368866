#include "eval/players/entrants.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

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
  SearchPlayer(Evaluators evaluators, Limits limits, Manner manner)
      : evaluators_(std::move(evaluators)), limits_(std::move(limits)), manner_(manner) {}

  void begin_game(const Rules& rules, const Stakes& stakes, Random /*random*/) override {
    stakes_ = manner_.for_match ? stakes : kPoints;
    search_.emplace(rules, evaluator_for(evaluators_, rules.game), limits_, nullptr,
                    Pruning().with_filters(manner_.filters));
  }

  Position choose(const Position& position, Dice dice) override {
    return search_->choose(position, dice, stakes_);
  }

 private:
  Evaluators evaluators_;
  Limits limits_;
  Manner manner_;
  Stakes stakes_;
  std::optional<Search> search_;
};

class RandomPlayer final : public Player {
 public:
  void begin_game(const Rules& rules, const Stakes& /*stakes*/, Random random) override {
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
  std::optional<float> filters;
  std::optional<bool> for_match;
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
    } else if (setting.starts_with("movetime=")) {
      set_once(spec.movetime, parse_duration(value), "movetime=");
    } else if (setting.starts_with("filters=") && !text.starts_with(kExec)) {
      set_once(spec.filters, read_number("a player's filters=", value, 0.1F, 10.0F), "filters=");
    } else if (setting.starts_with("for=") && !text.starts_with(kExec)) {
      if (value != "match" && value != "points") {
        throw InputError("a player's for= takes match or points, not {}", quote(value));
      }
      set_once(spec.for_match, value == "match", "for=");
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

bool is_model(const std::string& source, const PlayerContext& context) {
  std::error_code ignored;
  return source == "builtin" || std::filesystem::exists(source, ignored) ||
         (context.has_copy && context.has_copy(source));
}

/// The models that `+` joins. A path may have a `+` of its own.
std::vector<std::string> joined_models(std::string source, const PlayerContext& context) {
  std::vector<std::string> parts;
  for (std::size_t plus = 0; !is_model(source, context);) {
    plus = source.find('+', plus + 1);
    if (plus == std::string::npos) break;
    if (!is_model(source.substr(0, plus), context)) continue;
    parts.push_back(source.substr(0, plus));
    source.erase(0, std::exchange(plus, 0) + 1);
  }
  parts.push_back(source);
  return parts;
}

Evaluators open_source(const std::string& source, const PlayerContext& context) {
  std::vector<std::string> parts = joined_models(source, context);
  if (parts.size() == 1 && !is_model(source, context)) {
    throw InputError(
        "unknown player {}: expected builtin, a model file, a training folder, random, heuristic, "
        "gnubg or exec:COMMAND, then perhaps ,ply=N or ,name=TEXT",
        quote(source));
  }
  // `builtin` has every game, and fills in for those that the others lack.
  std::ranges::stable_partition(parts, [](const std::string& part) { return part != "builtin"; });
  Evaluators models;
  for (const std::string& part : parts) {
    for (const SharedEvaluator& model : context.open_models(part)) {
      if (std::ranges::count(models, model->game(), &Evaluator::game) == 0) {
        models.push_back(model);
      } else if (part != "builtin") {
        throw InputError("{} joins two {} models: + takes one for each game", quote(source),
                         title_of(model->game()));
      }
    }
  }
  return models;
}

Entrant entrant_of(const Spec& spec, const PlayerContext& context) {
  const std::vector every_game(kGames.begin(), kGames.end());
  const std::optional<Seconds> time = spec.movetime || spec.ply ? spec.movetime : context.movetime;
  const Limits limits{.ply = spec.ply.value_or(time ? kMaxPly : 0), .time = time};
  if (spec.source == "random" || spec.source == "heuristic" || spec.source == "gnubg") {
    if (spec.for_match == true) {
      throw InputError("the player {} cannot play for the match", spec.source);
    }
    if (spec.filters) throw InputError("filters= is for models, not for {}", spec.source);
  }
  if (spec.filters && limits.ply == 0) {
    throw InputError("filters= does nothing at 0 ply: give the player ,ply=N too");
  }
  if (spec.source == "random") {
    if (spec.ply > 0 || spec.movetime) throw InputError("the player random does not search");
    return {"", "random", every_game, false, [] { return std::make_unique<RandomPlayer>(); }};
  }
  if (spec.source == "heuristic") {
    Evaluators heuristics(kGames.size());
    std::ranges::transform(kGames, heuristics.begin(), make_heuristic);
    return search_entrant("", heuristics, limits);
  }
  if (spec.source == "gnubg") {
    if (time) throw InputError("gnubg cannot play to a time: give it ,ply=N");
    const Launch launch{{find_gnubg()}, {}, context.timeout, context.log_prefix};
    const GnubgSettings settings{limits.ply, context.gnubg_triples};
    return {"",
            "gnubg " + describe(limits) + (settings.triples ? "" : ", for Portes scoring"),
            {kBackgammon.game},
            true,
            [=] { return make_gnubg_player(launch, settings); },
            "files " + launch.checksum_of_files()};
  }
  if (spec.source.starts_with(kExec)) {
    const std::optional<int> ply = spec.ply || time ? spec.ply : context.engine_ply;
    Entrant entrant =
        ubgi_entrant({split_command(spec.source.substr(kExec.size()), context.directory),
                      context.directory, context.timeout, context.log_prefix},
                     ply, time);
    entrant.identity = spec.source + " " + (ply || time ? describe(limits) : "at its own depth");
    return entrant;
  }
  return search_entrant("", open_source(spec.source, context), limits,
                        {spec.for_match.value_or(context.for_match), spec.filters.value_or(1)});
}

}  // namespace

const Evaluator& evaluator_for(const Evaluators& evaluators, Game game) {
  return **std::ranges::find(evaluators, game, &Evaluator::game);
}

std::string player_name(std::string_view text) {
  return parse_spec(text).name.value_or(printable(trim(text)));
}

std::optional<std::string> player_command(std::string_view text) {
  const std::string source = parse_spec(text).source;
  return source.starts_with(kExec) ? std::optional(source.substr(kExec.size())) : std::nullopt;
}

Entrant parse_entrant(std::string_view text, const PlayerContext& context) {
  const Spec spec = parse_spec(text);
  Entrant entrant = entrant_of(spec, context);
  entrant.name = player_name(text);
  entrant.identity = printable(entrant.identity);
  return entrant;
}

Entrant search_entrant(std::string name, Evaluators evaluators, const Limits& limits,
                       Manner manner) {
  Entrant entrant;
  entrant.name = std::move(name);
  entrant.movetime = limits.time;
  for (const SharedEvaluator& evaluator : evaluators) {
    entrant.games.push_back(evaluator->game());
    entrant.identity += fmt::format("{} {}, ", name_of(evaluator->game()), evaluator->id());
  }
  entrant.identity += describe(limits);
  if (manner.filters != 1) entrant.identity += fmt::format(" with filters of {}", manner.filters);
  if (manner.for_match) entrant.identity += ", for the match";
  entrant.make_player = [evaluators = std::move(evaluators), limits, manner] {
    return std::make_unique<SearchPlayer>(evaluators, limits, manner);
  };
  return entrant;
}

std::string identity_in(std::string identity, std::span<const Game> games) {
  for (const Game game : kGames) {
    if (std::ranges::count(games, game) > 0 || identity.starts_with(kExec)) continue;
    const std::size_t model = identity.find(fmt::format("{} ", name_of(game)));
    if (model != std::string::npos) identity.erase(model, identity.find(", ", model) + 2 - model);
  }
  return identity;
}

std::vector<Game> common_games(const std::vector<Entrant>& entrants) {
  std::vector<Game> games;
  for (const Game game : kGames) {
    const auto knows = [&](const Entrant& e) { return std::ranges::count(e.games, game) > 0; };
    if (games.size() < 2 && std::ranges::all_of(entrants, knows)) games.push_back(game);
  }
  return games.empty() ? entrants.front().games : games;
}

void check_can_play(const Entrant& entrant, const Rules& rules) {
  if (std::ranges::count(entrant.games, rules.game) == 0) {
    std::vector<std::string_view> titles(entrant.games.size());
    std::ranges::transform(entrant.games, titles.begin(), title_of);
    throw InputError("{} plays only {}, not {}", quote(entrant.name), fmt::join(titles, " and "),
                     title_of(rules.game));
  }
  if (entrant.knows_only_backgammon && rules.game == kBackgammon.game && !rules.option_is_on()) {
    throw InputError("{} does not know the ban on hit and run: add --hit-and-run",
                     quote(entrant.name));
  }
}

}  // namespace tavli::eval
