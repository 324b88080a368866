#include "tools/ubgi/ubgi_engine.hpp"

#include <limits>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/search/search.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/ubgi_player.hpp"

namespace tavli::ubgi {
namespace {

bool read_switch(std::string_view name, std::string_view text) {
  const std::string value = to_lower(text);
  if (value == "true" || value == "false") return value == "true";
  throw InputError("{} is true or false, not {}", name, quote(text));
}

std::string joined(std::span<const std::string_view> words) {
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

UbgiEngine::UbgiEngine(Settings settings, api::Engine engine)
    : settings_(std::move(settings)), engine_(std::move(engine)) {}

std::optional<std::string> UbgiEngine::answer(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty()) return "";
  const std::string command = to_lower(words.front());
  const Words rest = Words(words).subspan(1);
  try {
    if (command == "quit") return std::nullopt;
    if (command == "ubgi") return introduce();
    if (command == "isready") return "readyok\n";
    if (command == "go") return go(rest);
    if (command == "setoption") {
      set_option(rest);
    } else if (command == "position") {
      set_position(rest);
    } else if (command == "dice") {
      set_dice(rest);
    } else if (command == "newgame" || command == "newsession") {
      query_.reset();
    } else if (command != "setscore" && command != "setcube" && command != "setturn" &&
               command != "stop") {
      // Those four change nothing: we play cubeless for points, a position says who is on roll,
      // and a search is over before the next line is read.
      return fmt::format("error unknown_command {}\n", quote(words.front()));
    }
    return "";
  } catch (const InputError& error) {
    return fmt::format("error bad_argument {}\n", error.what());
  }
}

std::string UbgiEngine::introduce() const {
  std::string rules;
  for (const Game game : kGames) {
    rules += fmt::format("option name {} type check default {}\n", eval::ubgi_option(game),
                         settings_.rules.options[game]);
  }
  return fmt::format(
      "id name {}\nid author the tavli developers\n"
      "option name Threads type spin default {} min 1 max {}\n"
      "option name Seed type spin default 0 min 0 max {}\n"
      "option name Ply type spin default {} min 0 max {}\n"
      "{}option name Opening type combo default reroll var reroll var shared\nubgiok\n",
      settings_.name, engine_.threads(), kMostThreads, std::numeric_limits<int>::max(),
      settings_.ply, kMaxPly, rules);
}

void UbgiEngine::set_option(Words words) {
  if (words.size() != 4 || words[0] != "name" || words[2] != "value") {
    throw InputError("expected setoption name NAME value VALUE");
  }
  const std::string name = replace_all(to_lower(words[1]), "-", "");
  const std::string_view value = words[3];
  for (const Game game : kGames) {
    if (name != to_lower(eval::ubgi_option(game))) continue;
    settings_.rules.options[game] = read_switch(eval::ubgi_option(game), value);
    return;
  }
  if (name == "threads") {
    engine_ = api::Engine(engine_.models(), read_number("Threads", value, 1, kMostThreads));
  } else if (name == "ply") {
    settings_.ply = read_number("Ply", value, 0, kMaxPly);
  } else if (name != "seed" && name != "opening") {  // The engine throws no dice.
    throw InputError("there is no option {}", quote(words[1]));
  }
}

void UbgiEngine::set_position(Words words) {
  query_.reset();
  if (words.size() < 2 || (words[0] != "tavli" && words[0] != "xgid" && words[0] != "gnubgid")) {
    throw InputError("expected position tavli, xgid or gnubgid, then the position");
  }
  query_ = parse_position(joined(words.subspan(1)));
}

void UbgiEngine::set_dice(Words words) {
  if (!query_) throw InputError("dice need a position first");
  query_->dice.reset();
  query_->dice = parse_dice(joined(words));
}

std::string UbgiEngine::go(Words words) {
  std::optional<int> depth;
  std::optional<Seconds> time;
  for (; !words.empty(); words = words.subspan(2)) {
    if (words.size() < 2) throw InputError("{} needs a value", quote(words[0]));
    if (words[0] == "depth") {
      depth = read_number("depth", words[1], 0, kMaxPly);
    } else if (words[0] == "movetime") {
      time = std::chrono::milliseconds(read_number("movetime", words[1], 0, 86'400'000));
    } else if (words[0] != "role" || (words[1] != "chequer" && words[1] != "checker")) {
      throw InputError("go takes role chequer, depth N and movetime MS, not {}",
                       quote(joined(words.first(2))));
    }
  }
  if (!query_ || !query_->dice) throw InputError("go needs a position and dice first");
  const Rules rules = settings_.rules.for_game(query_->game);
  const Position after =
      engine_.choose({*query_, rules}, {depth.value_or(time ? kMaxPly : settings_.ply), time});
  return "bestmove " + format_play(rules, query_->position, *query_->dice, after) + '\n';
}

}  // namespace tavli::ubgi
