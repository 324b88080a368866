// `tavli serve`. It is a program of its own, since httplib's libraries would slow every command's
// start.

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>

#include "tools/cli/options.hpp"
#include "tools/output/terminal.hpp"
#include "tools/web/server.hpp"

namespace tavli::tools {
namespace {

constexpr int kUsualPort = 8024;

/// In a session of its own, so that Ctrl-C leaves the browser open.
void open_browser(std::string address) {
  std::string program = "xdg-open";
  const std::array<char*, 3> words = {program.data(), address.data(), nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  if (posix_spawnp(nullptr, words[0], &files, &attributes, words.data(), environ) != 0) {
    tell("there is no xdg-open, so open that address in a browser yourself");
  }
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
}

int run_server(const std::vector<std::string>& arguments) {
  std::vector<std::string> folders;
  EngineOptions engine_options;
  int port = kUsualPort;
  bool no_browser = false;
  const std::optional<int> status = parse_command_line(
      "tavli serve", "Play, study and watch training at a board in the browser.", arguments,
      [&](Command& command) {
        command.words("DIR", folders, "Training runs and contests to show");
        command.integer("--port", port, 0, 65535,
                        fmt::format("On loopback; 0 takes a free one (default: {})", kUsualPort));
        command.flag("--no-browser", no_browser, "Only print the address");
        engine_options.declare(command);
        command.examples({"tavli serve", "tavli serve run results --port 0 --no-browser"});
      });
  if (status) return *status;
  web::Service service(engine_options.make_engine(), folders);
  web::Server server(service, port);
  print(server.address() + '\n');
  flush_output();
  if (!no_browser) open_browser(server.address());
  // Every game is saved whole after each turn, so Ctrl-C needs no handler.
  server.run();
  return 0;
}

}  // namespace
}  // namespace tavli::tools

int main(int argc, char** argv) {
  using namespace tavli::tools;
  return report_errors([&] { return run_server({argv + 1, argv + argc}); });
}
