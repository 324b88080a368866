#include "tools/play/sitting.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_reader.hpp"
#include "eval/records/mat_writer.hpp"
#include "tools/cli/options.hpp"

namespace tavli::tools {
namespace {

Sitting sitting_from(const eval::ReadMatch& match) {
  const auto tag = [&](const std::string& key) -> const std::string& {
    if (!match.tags.contains(key)) throw InputError("it was not saved by tavli play");
    return match.tags.at(key);
  };
  Sitting sitting;
  sitting.rules = match.games.front().record.rules;
  sitting.games = parse_games(tag("games"));
  sitting.seed = read_number<std::uint64_t>("its seed", tag("seed"), 0, ~std::uint64_t{0});
  sitting.level = parse_level(tag("level"));
  sitting.own_dice = tag("dice") == "own";
  sitting.tutor = tag("tutor") == "on";
  sitting.record.length = match.length;
  for (const eval::ReadGame& game : match.games) {
    if (game.fault) throw InputError("line {}: {}", game.fault->line, game.fault->message);
    sitting.record.games.push_back(game.record);
  }
  return sitting;
}

}  // namespace

eval::MatchState Sitting::state() const {
  eval::MatchState state;
  for (const eval::GameRecord& played : record.games) {
    if (const std::optional<Outcome> outcome = played.outcome()) state.add(*outcome);
  }
  return state;
}

bool Sitting::is_over() const {
  if (record.length > 0) return state().winner(record.length).has_value();
  // Without a match, each game of the list is played once.
  return std::ranges::count_if(record.games, [](const auto& g) {
           return g.outcome().has_value();
         }) >= std::ssize(games);
}

void Sitting::ensure_game() {
  if (record.games.empty() || game().outcome()) {
    record.games.push_back({state().next_rules(rules, games), {}});
  }
}

Random Sitting::turn_random() const {
  return Random(seed).stream(record.games.size()).stream(game().turns.size());
}

std::array<int, 2> Sitting::opening_throw() const {
  Random random = turn_random().stream(1);
  const Dice dice = opening_roll(Opening::kShared, random);
  return random.chance(0.5) ? std::array{dice.high(), dice.low()}
                            : std::array{dice.low(), dice.high()};
}

std::optional<eval::Seat> Sitting::seat_on_roll() const {
  return game().turns.empty() ? state().starter() : game().turns.back().seat ^ 1;
}

Dice Sitting::dice() const {
  if (!seat_on_roll() && game().rules.opening == Opening::kShared) {
    return {opening_throw()[0], opening_throw()[1]};
  }
  Random random = turn_random().stream(2);
  return roll(random);
}

bool Sitting::undo() {
  std::vector<eval::TurnRecord>& turns = game().turns;
  const auto last =
      std::ranges::find_if(turns | std::views::reverse, [&](const eval::TurnRecord& turn) {
        return own_dice || (turn.seat == kPerson &&
                            legal_plays(game().rules, turn.before, turn.dice).size() > 1);
      });
  if (last == turns.rend()) return false;
  turns.erase(last.base() - 1, turns.end());
  return true;
}

void Sitting::save(const Path& path) const {
  std::vector<std::string_view> names(games.size());
  std::ranges::transform(games, names.begin(), [](Game game) { return name_of(game); });
  replace_file(
      path, fmt::format("; [Games \"{}\"]\n; [Seed \"{}\"]\n; [Level \"{}\"]\n"
                        "; [Dice \"{}\"]\n; [Tutor \"{}\"]\n{}",
                        fmt::join(names, ","), seed, level_name(level), own_dice ? "own" : "seed",
                        tutor ? "on" : "off", eval::write_mat(record)));
}

Sitting Sitting::load(const Path& path) {
  std::string bytes = read_file(path, eval::kMaxRecordBytes);
  try {
    return sitting_from(eval::read_mat(std::move(bytes), {}));
  } catch (const InputError& error) {
    throw InputError("cannot resume {}: {}", quote(path.string()), error.what());
  }
}

}  // namespace tavli::tools
