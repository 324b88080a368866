#include "tools/cli/contest_models.hpp"

#include "nn/files/model_source.hpp"

namespace tavli::tools {

eval::Evaluators ContestModels::open(const std::string& source) {
  eval::Evaluators& evaluators = opened_[source];
  if (!evaluators.empty()) return evaluators;
  const bool builtin = source == "builtin";
  std::error_code ignored;
  if (copies_.empty() || !(builtin || std::filesystem::is_directory(source, ignored))) {
    return evaluators = nn::open_evaluators(source);
  }
  const auto add = [&](const std::string& name, const auto& load) {
    const Path copy = copies_ / (name + ".safetensors");
    const nn::Model model =
        std::filesystem::exists(copy, ignored) ? nn::load_model(copy) : to_copy_[copy] = load();
    evaluators.push_back(nn::make_evaluator(model.network));
  };
  if (builtin) {
    for (const Game game : kGames) {
      add(fmt::format("builtin-{}", name_of(game)), [&] { return nn::builtin_model(game); });
    }
  } else {
    const std::string folder = (Path(source) / "").lexically_normal();
    add(fmt::format("folder-{:016x}", checksum(folder)),
        [&] { return nn::load_model(Path(source)); });
  }
  return evaluators;
}

void ContestModels::keep_copies() const {
  for (const auto& [path, model] : to_copy_) {
    std::filesystem::create_directory(copies_);
    replace_file(path, nn::serialise_model(model));
  }
}

}  // namespace tavli::tools
