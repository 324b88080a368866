#include "tools/cli/contest_models.hpp"

#include "nn/files/model_source.hpp"

namespace tavli::tools {

eval::Evaluators ContestModels::open(const std::string& source) {
  eval::Evaluators& evaluators = opened_[source];
  if (!evaluators.empty()) return evaluators;
  if (copies_.empty()) return evaluators = nn::open_evaluators(source);
  const auto add = [&](const Path& copy, const auto& load) {
    const nn::Model model =
        std::filesystem::exists(copy) ? nn::load_model(copy) : to_copy_[copy] = load();
    evaluators.push_back(nn::make_evaluator(model.network));
  };
  if (source == "builtin") {
    for (const Game game : kGames) {
      add(copies_ / fmt::format("builtin-{}.safetensors", name_of(game)),
          [&] { return nn::builtin_model(game); });
    }
  } else {
    add(copy_of(source), [&] { return nn::load_model(Path(source)); });
  }
  return evaluators;
}

bool ContestModels::has_copy(const std::string& source) const {
  return !copies_.empty() && std::filesystem::exists(copy_of(source));
}

/// It goes by the source as it was written, so that it is found from any directory.
Path ContestModels::copy_of(const std::string& source) const {
  const std::string key = (Path(source) / "").lexically_normal();
  return copies_ / fmt::format("{}-{:016x}.safetensors",
                               source.ends_with(".safetensors") ? "file" : "folder", checksum(key));
}

void ContestModels::keep_copies() const {
  for (const auto& [path, model] : to_copy_) {
    std::filesystem::create_directory(copies_);
    replace_file(path, nn::serialise_model(model));
  }
}

}  // namespace tavli::tools
