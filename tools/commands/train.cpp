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

/// Lists `train` in the help. Its arguments belong to the trainer, so `main` hands them over whole.
struct TrainEntry {
  static void declare(Command& /*command*/) {}
  static int run() { throw InputError("train must be the first argument"); }
};

}  // namespace

void add_train(Command& program) {
  program.add<TrainEntry>("train", "Train a model by self-play");
}

void become_trainer(std::vector<std::string> arguments) {
  std::string trainer =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("tavli-train");
  std::vector<char*> words = {trainer.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  ::setenv("OPENBLAS_NUM_THREADS", "1", 1);  // Or it starts a thread a core as it loads.
  ::execv(trainer.c_str(), words.data());
  throw std::runtime_error(fmt::format(
      "cannot run the trainer {}: {}; it is built when LibTorch (libtorch-dev) is installed",
      quote(trainer), std::strerror(errno)));
}

}  // namespace tavli::tools
