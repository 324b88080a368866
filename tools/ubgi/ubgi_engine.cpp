#include "tools/ubgi/ubgi_engine.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/dice_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/ubgi_keys.hpp"

namespace tavli::ubgi {
namespace {

/// Any error but `bad_value`, which is what an InputError is.
struct Refusal {
  std::string_view code;
  std::string detail;
};

constexpr int kLongestTime = 86'400'000;

std::string joined(std::span<const std::string_view> words) {
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

UbgiEngine::UbgiEngine(Settings settings, api::Engine engine)
    : settings_(std::move(settings)), engine_(std::move(engine)) {
  add_engine_keys();
  add_game_keys();
}

void UbgiEngine::add_engine_keys() {
  keys_ = {{std::string(eval::kPlyKey), fmt::format("int 1..{}", kMaxPly + 1),
            "depth, counting the root",
            [this] {
              return std::to_string(
                  settings_.ply.value_or(milliseconds_ > 0 ? kMaxPly : api::kUsualPly) + 1);
            },
            [this](std::string_view text) {
              settings_.ply = read_number(eval::kPlyKey, text, 1, kMaxPly + 1) - 1;
            }},
           {std::string(eval::kMovetimeKey), fmt::format("int 0..{}", kLongestTime),
            "milliseconds for a play, or 0", [this] { return std::to_string(milliseconds_); },
            [this](std::string_view text) {
              milliseconds_ = read_number(eval::kMovetimeKey, text, 0, kLongestTime);
            }},
           {std::string(eval::kThreadsKey), fmt::format("int 1..{}", kMostThreads),
            "! threads for a search", [this] { return std::to_string(engine_.threads()); },
            [this](std::string_view text) {
              engine_ = api::Engine(engine_.models(),
                                    read_number(eval::kThreadsKey, text, 1, kMostThreads));
            }},
           {std::string(eval::kSeedKey), "int *", "! unused, since a search throws no dice",
            [this] { return std::to_string(seed_); },
            [this](std::string_view text) {
              seed_ = read_number<std::uint64_t>(eval::kSeedKey, text, 0,
                                                 std::numeric_limits<std::uint64_t>::max());
            }}};
}

void UbgiEngine::add_game_keys() {
  bool& hit_and_run = settings_.rules.options[kBackgammon.game];
  const std::string_view greek = name_of(kBackgammon.game);
  keys_.push_back(
      {std::string(eval::kVariantKey), fmt::format("enum backgammon|{}", greek),
       "the rules for an ID",
       [&hit_and_run, greek] { return std::string(hit_and_run ? "backgammon" : greek); },
       [&hit_and_run, greek](std::string_view text) {
         if (text != "backgammon" && text != greek)
           throw Refusal{"unsupported", "game.variant " + quote(text)};
         hit_and_run = text == "backgammon";
       }});
  for (const Game game : kGames) {
    if (!engine_.models().has(game)) continue;
    bool& option = settings_.rules.options[game];
    keys_.push_back({eval::rule_key(game), "bool",
                     fmt::format("{}: {}", title_of(game), description_of(game).option.meaning),
                     [&option] { return fmt::format("{}", option); },
                     [&option, game](std::string_view text) {
                       if (text != "true" && text != "false") {
                         throw InputError("{} is true or false, not {}", eval::rule_key(game),
                                          quote(text));
                       }
                       option = text == "true";
                     }});
    const auto id = [this, game] { return engine_.models().for_game(game).id(); };
    keys_.push_back({fmt::format("tavli.model.{}", name_of(game)), "string *", "its hash", id,
                     [id](std::string_view text) {
                       if (text != id()) throw InputError("a model is chosen by --model");
                     }});
  }
}

const UbgiEngine::Key& UbgiEngine::find_key(std::string_view name) const {
  const auto key = std::ranges::find(keys_, name, &Key::name);
  if (key == keys_.end()) throw Refusal{"unsupported", "key " + quote(name)};
  return *key;
}

std::string UbgiEngine::key_lines() const {
  std::string lines;
  for (const Key& key : keys_)
    lines += fmt::format("key {} {} {} {}\n", key.name, key.type, key.get(), key.description);
  return lines;
}

std::optional<std::string> UbgiEngine::answer(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty()) return "";
  if (words.front() == "quit") return std::nullopt;
  try {
    return obey(words.front(), Words(words).subspan(1));
  } catch (const Refusal& refusal) {
    return fmt::format("error {} {}\n", refusal.code, refusal.detail);
  } catch (const InputError& error) {
    return fmt::format("error bad_value {}\n", error.what());
  }
}

std::string UbgiEngine::obey(std::string_view command, Words words) {
  if (command == "ubgi") {
    return fmt::format("id name {}\nid author the tavli developers\nproto 0.2\n{}ubgiok\n",
                       settings_.name, key_lines());
  }
  if (command == "isready") return "readyok\n";
  if (command == "keys") return key_lines();
  if (command == "go") return go(words);
  if (command == "get" && words.size() == 1)
    return fmt::format("value {} {}\n", words[0], find_key(words[0]).get());
  if (command == "set" && words.size() >= 2) {
    find_key(words[0]).set(joined(words.subspan(1)));
  } else if (command == "position") {
    set_position(words);
  } else if (command == "dice") {
    dice_.reset();
    if (query_) query_->dice.reset();
    dice_ = parse_dice(joined(words));
  } else if (command == "newgame") {
    query_.reset();
    dice_.reset();
  } else {
    throw Refusal{"bad_command", command == "set"   ? "expected: set KEY VALUE"
                                 : command == "get" ? "expected: get KEY"
                                                    : "unknown command " + quote(command)};
  }
  return "";
}

void UbgiEngine::set_position(Words words) {
  // Dice that were for the last position are not for this one.
  if (std::exchange(query_, std::nullopt)) dice_.reset();
  if (words.size() < 2)
    throw Refusal{"bad_command", "expected: position gnubgid|xgid|tavli POSITION"};
  if (words[0] != "tavli" && words[0] != "xgid" && words[0] != "gnubgid") {
    throw Refusal{"unsupported", "position " + quote(words[0])};
  }
  query_ = parse_position(joined(words.subspan(1)));
}

std::string UbgiEngine::go(Words words) {
  const std::string role = joined(words);
  if (role == "cube" || role == "turn")
    throw Refusal{"unsupported", "go " + role + ": tavli has no cube"};
  if (!role.empty() && role != "chequer")
    throw Refusal{"bad_command", "expected: go, or go chequer"};
  if (!query_) throw Refusal{"bad_state", "missing position"};
  api::Question question{*query_, settings_.rules};
  if (dice_) question.query.dice = dice_;
  if (!question.query.dice) throw Refusal{"bad_state", "missing dice"};
  api::RateOptions options{settings_.ply};
  if (milliseconds_ > 0) options.movetime = std::chrono::milliseconds(milliseconds_);
  std::string moves;
  for (const Move& move : moves_of(question.rules(), query_->position, *question.query.dice,
                                   engine_.choose(question, options))) {
    moves += fmt::format(" {}/{}", format_point(move.from), format_point(move.to));
  }
  return "bestmove" + (moves.empty() ? " pass" : moves) + '\n';
}

}  // namespace tavli::ubgi
