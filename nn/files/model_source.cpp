#include "nn/files/model_source.hpp"

#include <algorithm>
#include <mutex>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/embedded.hpp"

namespace tavli::nn {

Model builtin_model(Game game) {
  // A new game's file is empty until its first run, which needs an opponent and a judge of luck.
  if (embedded_model(game).empty())
    return {random_network(game, {{kOutcomeCount}, 1}, Random(0)), {}};
  return fetch_model(
      TensorFile::parse(embedded_model(game), kModelFormat, TensorFile::Origin::kEmbedded));
}

SharedEvaluator builtin_evaluator(Game game) {
  static ByGame<std::once_flag> once;
  static ByGame<SharedEvaluator> loaded;
  std::call_once(once[game],
                 [game] { loaded[game] = make_evaluator(builtin_model(game).network); });
  return loaded[game];
}

Model load_model(const Path& path) {
  std::error_code ignored;
  Path file = path;
  if (std::filesystem::is_directory(path, ignored)) {
    const bool approved = std::filesystem::exists(path / kApprovedModelFile, ignored);
    file /= approved ? kApprovedModelFile : kNewestModelFile;
  }
  const std::string bytes = read_file(file, kMaxModelBytes);
  try {
    return parse_model(bytes);
  } catch (const InputError& error) {
    throw InputError("cannot use the model {}: {}", quote(file.string()), error.what());
  }
}

std::vector<SharedEvaluator> open_evaluators(const std::string& source) {
  if (source != "builtin") return {make_evaluator(load_model(Path(source)).network)};
  std::vector<SharedEvaluator> all(kGames.size());
  std::ranges::transform(kGames, all.begin(), builtin_evaluator);
  return all;
}

Model load_model(const std::string& source, Game game) {
  Model model = source == "builtin" ? builtin_model(game) : load_model(Path(source));
  if (model.network.game != game) {
    throw InputError("{} is a {} model, but the game is {}", quote(source),
                     title_of(model.network.game), title_of(game));
  }
  return model;
}

}  // namespace tavli::nn
