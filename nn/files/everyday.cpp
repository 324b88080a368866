#include "nn/files/everyday.hpp"

#include <map>
#include <mutex>
#include <optional>

#include "engine/support/error.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::nn {
namespace {

std::optional<Path> everyday_file(Game game) {
  const std::optional<Path> folder = user_data_folder();
  if (!folder) return std::nullopt;
  return *folder / "models" / fmt::format("{}.safetensors", name_of(game));
}

Path previous_file(Path file) {
  return file.replace_extension(".previous.safetensors");
}

}  // namespace

std::string everyday_source(Game game) {
  std::error_code ignored;
  const std::optional<Path> file = everyday_file(game);
  return file && std::filesystem::exists(*file, ignored) ? file->string() : "builtin";
}

Model everyday_model(Game game) {
  try {
    return load_model(everyday_source(game), game);
  } catch (const InputError& error) {
    throw InputError("{}; `tavli model builtin --use` goes back to the built-in one", error.what());
  }
}

SharedEvaluator everyday_evaluator(Game game) {
  static std::mutex mutex;
  static std::map<Game, SharedEvaluator> loaded;
  const std::lock_guard lock(mutex);
  SharedEvaluator& evaluator = loaded[game];
  if (!evaluator) evaluator = make_evaluator(everyday_model(game).network);
  return evaluator;
}

void use_every_day(const Model& model) {
  const std::optional<Path> file = everyday_file(model.network.game);
  if (!file) throw InputError("there is nowhere to keep the model: set HOME or XDG_DATA_HOME");
  std::filesystem::create_directories(file->parent_path());
  const std::string bytes = serialise_model(model);
  if (std::filesystem::exists(*file)) {
    const std::string old = read_file(*file, kMaxModelBytes);
    if (old != bytes) replace_file(previous_file(*file), old);
  }
  replace_file(*file, bytes);
}

void use_builtin_every_day(Game game) {
  const std::string source = everyday_source(game);
  if (source != "builtin") std::filesystem::rename(source, previous_file(source));
}

}  // namespace tavli::nn
