// The commands that are programs of their own, since their libraries are slow to load.

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "tools/commands/commands.hpp"

namespace tavli::tools {
namespace {

/// Lists a command in the help. Its arguments are handed over whole, before they are parsed.
struct Entry {
  static void declare(Command& /*command*/) {}
  static int run() { throw InputError("that command must be the first argument"); }
};

}  // namespace

void add_train(Command& program) {
  program.add<Entry>("train", "Train a model by self-play");
}

void add_serve(Command& program) {
  program.add<Entry>("serve", "Play, study and watch training at a board in the browser");
}

void hand_over(std::vector<std::string> arguments) {
  if (arguments.empty() || (arguments.front() != "train" && arguments.front() != "serve")) return;
  const char* const needs =
      arguments.front() == "train" ? "LibTorch (libtorch-dev)" : "cpp-httplib (libcpp-httplib-dev)";
  arguments.front() = std::filesystem::read_symlink("/proc/self/exe")
                          .replace_filename("tavli-" + arguments.front());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  ::setenv("OPENBLAS_NUM_THREADS", "1", 1);  // Or it starts a thread a core as it loads.
  ::execv(words.front(), words.data());
  throw std::runtime_error(fmt::format("cannot run {}: {}; it is built when {} is installed",
                                       quote(arguments.front()), std::strerror(errno), needs));
}

}  // namespace tavli::tools
