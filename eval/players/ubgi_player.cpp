#include "eval/players/ubgi_player.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/position_text.hpp"
#include "eval/players/ubgi_keys.hpp"

namespace tavli::eval {
namespace {

/// What a `key` line says.
struct Key {
  std::string domain;  ///< Such as `1..4` or `a|b`; perhaps nothing.
  std::string value;
  bool minor = false;  ///< It does not change play.

  /// The words are `key NAME TYPE [DOMAIN] DEFAULT [!] …`.
  explicit Key(std::span<const std::string_view> words) {
    const bool has_domain =
        words[2] == "enum" || words[3] == "*" || words[3].find("..") != std::string_view::npos;
    if (has_domain) domain = words[3];
    words = words.subspan(has_domain ? 4 : 3);
    if (!words.empty()) value = words[0];
    minor = words.size() > 1 && words[1] == "!";
  }

  /// The numbers that it takes, of those that we might give.
  std::pair<int, int> range() const {
    constexpr int kMost = 1 << 30;
    const std::size_t dots = domain.find("..");
    if (dots == std::string::npos) return {0, kMost};
    return {std::clamp(to_int(domain.substr(0, dots)).value_or(0), 0, kMost),
            std::clamp(to_int(domain.substr(dots + 2)).value_or(kMost), 0, kMost)};
  }
};

/// A running engine that has been greeted.
class Connection {
 public:
  explicit Connection(const Launch& launch)
      : process_(launch.command, launch.directory), timeout_(launch.timeout) {
    launch.log(process_, process_.channel());
    ask("ubgi", "ubgiok");
    if (protocol_ != "0.2") {
      throw PlayerError(
          fmt::format("does not speak UBGI 0.2: it said {}",
                      protocol_.empty() ? "no proto line" : quote("proto " + protocol_)));
    }
  }

  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  ~Connection() {
    process_.channel().log_to({});
    process_.channel().write_line("quit");
    process_.ending(Seconds(0.2));
  }

  const Key* key(std::string_view name) const {
    const auto found = keys_.find(name);
    return found != keys_.end() ? &found->second : nullptr;
  }

  /// Its name, and a checksum of the settings that decide its play.
  std::string description() const {
    std::uint64_t sum = checksum("");
    for (const auto& [name, key] : keys_) {
      if (!key.minor && name != kThreadsKey && name != kSeedKey)
        sum = checksum(name + ' ' + key.value + ' ', sum);
    }
    return fmt::format("{}, keys {:016x}", quote(name_), sum);
  }

  void send(std::string_view line) {
    if (!process_.channel().write_line(line)) fail_gone();
  }

  /// Does nothing if it offers no such key.
  template <class Value>
  void set(std::string_view name, const Value& value) {
    if (key(name) == nullptr) return;
    send(fmt::format("set {} {}", name, value));
    ask("isready", "readyok");
  }

  /// Returns the rest of the line that begins with `answer`. A banner or chatter is passed over.
  std::string ask(std::string_view question, std::string_view answer, Seconds more_time = {}) {
    constexpr int kMaxStrayLines = 100;
    send(question);
    stray_.clear();
    int strays = 0;
    for (const Stopwatch stopwatch;;) {
      const std::string line = listen(stopwatch, timeout_ + more_time);
      const std::vector<std::string_view> words = split_words(line);
      if (words.empty() || words[0] == "info" || note(words)) continue;
      if (words[0] == answer) return line.substr(answer.size());
      stray_ = fmt::format(" (to {} it said {}, which is not UBGI's {})", quote(question),
                           quote(line), answer);
      if (words[0] == "error") throw PlayerError("answered " + quote(line));
      if (++strays > kMaxStrayLines || line == question || words[0] == "uciok") {
        throw PlayerError("speaks another protocol" + stray_);
      }
    }
  }

 private:
  /// Takes in a line of the greeting, if it is one.
  bool note(std::span<const std::string_view> words) {
    constexpr std::size_t kMostKeys = 1000;
    if (words[0] == "key" && words.size() > 3 && keys_.size() < kMostKeys) {
      keys_.emplace(words[1], Key(words));
    } else if (words[0] == "proto" && words.size() > 1) {
      protocol_ = words[1];
    } else if (words[0] == "id" && words.size() > 2 && words[1] == "name") {
      name_ = fmt::format("{}", fmt::join(words.subspan(2), " "));
    }
    return words[0] == "key" || words[0] == "proto" || words[0] == "id";
  }

  [[noreturn]] void fail_gone() const {
    throw PlayerError(process_.ending(Seconds(1)).value_or("has stopped listening") + stray_);
  }

  std::string listen(const Stopwatch& stopwatch, Seconds timeout) {
    std::optional<std::string> line;
    try {
      line = process_.channel().read_line(stopwatch, timeout);
    } catch (const PlayerError& error) {
      throw PlayerError(error.what() + stray_);
    }
    if (!line) fail_gone();
    return *line;
  }

  ChildProcess process_;
  Seconds timeout_;
  std::string name_;
  std::string protocol_;
  std::map<std::string, Key, std::less<>> keys_;
  std::string stray_;  // For a fault's message: the last line that made no sense.
};

class UbgiPlayer final : public Player {
 public:
  UbgiPlayer(const Launch& launch, std::optional<int> ply, std::optional<Seconds> time)
      : engine_(launch), time_(time.value_or(Seconds())) {
    engine_.set(kThreadsKey, 1);
    if (ply) engine_.set(kPlyKey, *ply + 1);
    if (time) engine_.set(kMovetimeKey, std::llround(std::ceil(time->count() * 1e3)));
  }

  void begin_game(const Rules& rules, const Stakes& /*stakes*/, Random random) override {
    rules_ = rules;
    knows_tavli_ = engine_.key(rule_key(rules.game)) != nullptr;
    if (knows_tavli_) {
      engine_.set(rule_key(rules.game), rules.option_is_on());
    } else if (rules.game == kBackgammon.game && rules.option_is_on()) {
      engine_.set(kVariantKey, "backgammon");
    } else {
      throw PlayerError("knows only backgammon");
    }
    if (const Key* seed = engine_.key(kSeedKey)) {
      const auto [least, most] = seed->range();
      engine_.set(kSeedKey, least + random.below(std::max(most - least, 1)));
    }
    engine_.send("newgame");
    engine_.ask("isready", "readyok");
  }

  Position choose(const Position& position, Dice dice) override {
    engine_.send(knows_tavli_ ? "position tavli " + format_position(rules_.game, position)
                              : "position gnubgid " + format_gnubg_id(position));
    engine_.send(fmt::format("dice {} {}", dice.high(), dice.low()));
    return accept_play(rules_, position, dice, engine_.ask("go", "bestmove", time_));
  }

 private:
  Connection engine_;
  Seconds time_;
  Rules rules_;
  bool knows_tavli_ = false;
};

void check_limits(const Connection& engine, std::string_view program, std::optional<int> ply,
                  bool timed) {
  if (timed && engine.key(kMovetimeKey) == nullptr) {
    throw InputError("{} cannot play to a time, since it offers no key {}", quote(program),
                     kMovetimeKey);
  }
  if (!ply) return;
  const Key* key = engine.key(kPlyKey);
  if (key == nullptr)
    throw InputError("{} takes no ply=, since it offers no key {}", quote(program), kPlyKey);
  if (const auto [least, most] = key->range(); *ply + 1 < least || *ply + 1 > most) {
    throw InputError("{} takes a ply= from {} to {}", quote(program), std::max(least - 1, 0),
                     most - 1);
  }
}

}  // namespace

Entrant ubgi_entrant(const Launch& launch, std::optional<int> ply, std::optional<Seconds> time) {
  Entrant entrant;
  entrant.games.assign(kGames.begin(), kGames.end());
  entrant.movetime = time;
  entrant.make_player = [=] { return std::make_unique<UbgiPlayer>(launch, ply, time); };
  try {
    const Connection engine({launch.command, launch.directory, launch.timeout});
    check_limits(engine, launch.command.front(), ply, time.has_value());
    std::erase_if(entrant.games, [&](Game game) {
      return game != kBackgammon.game && engine.key(rule_key(game)) == nullptr;
    });
    entrant.knows_only_backgammon = engine.key(rule_key(kBackgammon.game)) == nullptr;
    entrant.fingerprint =
        fmt::format("{}, files {}", engine.description(), launch.checksum_of_files());
  } catch (const PlayerError&) {
    return entrant;
  }
  return entrant;
}

}  // namespace tavli::eval
