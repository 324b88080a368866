#include "eval/players/ubgi_player.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/child_process.hpp"

namespace tavli::eval {
namespace {

class UbgiPlayer final : public Player {
 public:
  UbgiPlayer(const std::vector<std::string>& command, const Limits& limits, Seconds timeout)
      : process_(command), timeout_(timeout) {
    go_ = fmt::format("go role chequer depth {}", limits.ply);
    if (limits.time) {
      go_ = fmt::format("go role chequer movetime {}", std::ceil(limits.time->count() * 1e3));
      timeout_ += *limits.time;
    }
    ask("ubgi", "ubgiok");
    set_option("Threads", "1");
  }

  ~UbgiPlayer() override {
    process_.channel().write_line("quit");
    process_.ending(Seconds(0.2));
  }

  void begin_game(const Rules& rules, const Stakes& /*stakes*/, Random random) override {
    rules_ = rules;
    for (const Game game : kGames) {
      set_option(ubgi_option(game), rules.options[game] ? "true" : "false");
    }
    set_option("Seed", std::to_string(random.below(1 << 30)));
    tell("newgame");
    ask("isready", "readyok");
  }

  Position choose(const Position& position, Dice dice) override {
    const bool ours = options_.contains(ubgi_option(rules_.game));
    tell(ours || rules_.game != kBackgammon.game
             ? "position tavli " + format_position(rules_.game, position)
             : "position gnubgid " + format_gnubg_id(position));
    tell(fmt::format("dice {} {}", dice.high(), dice.low()));
    return accept_play(rules_, position, dice, ask(go_, "bestmove"));
  }

 private:
  [[noreturn]] void fail_gone() const {
    throw PlayerError(process_.ending(Seconds(1)).value_or("has stopped listening") + stray_);
  }

  void tell(std::string_view line) {
    if (!process_.channel().write_line(line)) fail_gone();
  }

  void set_option(std::string_view name, std::string_view value) {
    if (options_.contains(name)) tell(fmt::format("setoption name {} value {}", name, value));
  }

  /// Returns the rest of the line that begins with `answer`. A banner or chatter is passed over.
  std::string ask(std::string_view question, std::string_view answer) {
    constexpr int kMaxStrayLines = 100;
    tell(question);
    stray_.clear();
    int strays = 0;
    for (const Stopwatch stopwatch;;) {
      const std::string line = listen(stopwatch);
      const std::vector<std::string_view> words = split_words(line);
      if (words.empty() || words[0] == "info" || words[0] == "id") continue;
      if (words[0] == answer) return line.substr(answer.size());
      if (words[0] == "option" && words.size() > 2) {
        options_.emplace(words[2]);
        continue;
      }
      stray_ = fmt::format(" (to {} it said {}, which is not UBGI's {})", quote(question),
                           quote(line), answer);
      if (words[0] == "error") throw PlayerError("answered " + quote(line));
      if (++strays > kMaxStrayLines || line == question || words[0] == "uciok") {
        throw PlayerError("speaks another protocol" + stray_);
      }
    }
  }

  std::string listen(const Stopwatch& stopwatch) {
    std::optional<std::string> line;
    try {
      line = process_.channel().read_line(stopwatch, timeout_);
    } catch (const PlayerError& error) {
      throw PlayerError(error.what() + stray_);
    }
    if (!line) fail_gone();
    return *line;
  }

  ChildProcess process_;
  Seconds timeout_;
  std::string go_;
  std::set<std::string, std::less<>> options_;
  std::string stray_;  // For a fault's message: the last line that made no sense.
  Rules rules_;
};

}  // namespace

std::string ubgi_option(Game game) {
  std::string name;
  for (const std::string_view word : split(description_of(game).option.name, '-')) {
    name.append(1, word.front() - 'a' + 'A').append(word.substr(1));
  }
  return name;
}

std::unique_ptr<Player> make_ubgi_player(const std::vector<std::string>& command,
                                         const Limits& limits, Seconds timeout) {
  return std::make_unique<UbgiPlayer>(command, limits, timeout);
}

Position accept_play(const Rules& rules, const Position& position, Dice dice,
                     std::string_view text) {
  try {
    return parse_play(rules, position, dice, text);
  } catch (const InputError& error) {
    throw PlayerError(
        fmt::format("made the illegal play {} ({})", quote(trim(text)), error.what()));
  }
}

}  // namespace tavli::eval
