#include "eval/players/gnubg_player.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include "engine/rules/games.hpp"
#include "engine/support/error.hpp"
#include "engine/support/temporary_folder.hpp"
#include "eval/players/child_process.hpp"

namespace tavli::eval {
namespace {

/// In a match to 2 with these chances, gnubg's aim is linear in points, and stops at two.
constexpr std::string_view kTwoPointTable = R"(<?xml version="1.0"?>
<met>
<info><name>Portes</name><description>Points, up to two</description><length>2</length></info>
<pre-crawford-table type="explicit">
<row><me>0.5</me><me>0.75</me></row>
<row><me>0.25</me><me>0.5</me></row>
</pre-crawford-table>
<post-crawford-table type="explicit" player="both">
<row><me>0.5</me><me>0.5</me></row>
</post-crawford-table>
</met>
)";

/// The board as the FIBS server writes it, which is what gnubg's external interface reads.
std::string fibs_board(const Position& position, Dice dice, int match_length) {
  const auto& [us, them] = position;
  std::string board = fmt::format("board:a:b:{}:0:0:{}", match_length, -them.count(kBar));
  for (Point point = 1; point <= 24; ++point) {
    board += fmt::format(":{}", us.count(point) - them.count(HeadOn::across(point)));
  }
  return board + fmt::format(":{}:1:{}:{}:0:0:1:1:1:0:1:-1:0:25:{}:{}:0:0:2:0:0:0", us.count(kBar),
                             dice.high(), dice.low(), us.off(), them.off());
}

class GnubgPlayer final : public Player {
 public:
  GnubgPlayer(const Launch& launch, const GnubgSettings& settings)
      : timeout_(launch.timeout), match_length_(settings.triples ? 0 : 2) {
    const TemporaryFolder folder;
    const Path socket = folder.path() / "socket";
    const Path script = folder.path() / "script";
    const Path table = folder.path() / "table.xml";
    replace_file(table, kTwoPointTable, Sync::kNo);
    replace_file(script,
                 fmt::format("set threads 1\nset cube use off\nset jacoby off\n"
                             "set evaluation chequerplay evaluation plies {}\n"
                             "set evaluation chequerplay evaluation cubeful off\n"
                             "set evaluation chequerplay evaluation prune on\n"
                             "set matchequitytable \"{}\"\n{}external \"{}\"\n",
                             settings.ply, table.string(), settings.commands, socket.string()),
                 Sync::kNo);
    process_.emplace(std::vector<std::string>{launch.command.front(), "-t", "-q", "-r", "-s",
                                              folder.path(), "-c", script});
    connect(socket);
    launch.log(*process_, channel_);
  }

  void begin_game(const Rules& rules, const Stakes& /*stakes*/, Random /*random*/) override {
    rules_ = rules;
  }

  Position choose(const Position& position, Dice dice) override {
    std::optional<std::string> reply;
    if (channel_.write_line(fibs_board(position, dice, match_length_)))
      reply = channel_.read_line({}, timeout_);
    if (!reply) throw PlayerError(process_->ending(Seconds(1)).value_or("has hung up"));
    return accept_play(rules_, position, dice, *reply);
  }

 private:
  void connect(const Path& path) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    if (path.string().size() >= sizeof address.sun_path) {
      throw PlayerError("cannot be reached: TMPDIR is too long for a socket's name");
    }
    path.string().copy(address.sun_path, sizeof address.sun_path);
    for (const Stopwatch stopwatch; stopwatch.elapsed() < timeout_;) {
      Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
      if (::connect(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0) {
        channel_ = Channel(std::move(socket));
        return;
      }
      if (const auto ending = process_->ending(Seconds(0.01))) throw PlayerError(*ending);
    }
    throw PlayerError("did not open its socket in time");
  }

  Channel channel_;
  std::optional<ChildProcess> process_;  // Killed before the channel closes, or it complains.
  Seconds timeout_;
  int match_length_;
  Rules rules_;
};

}  // namespace

Path find_gnubg() {
  for (const char* name : {"gnubg", "/usr/games/gnubg"}) {
    if (const std::optional<Path> program = find_program(name)) return *program;
  }
  throw InputError("the player gnubg needs GNU Backgammon: install Debian's package gnubg");
}

std::unique_ptr<Player> make_gnubg_player(const Launch& launch, const GnubgSettings& settings) {
  return std::make_unique<GnubgPlayer>(launch, settings);
}

}  // namespace tavli::eval
