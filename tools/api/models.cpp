#include "tools/api/models.hpp"

#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/everyday.hpp"
#include "nn/files/model_source.hpp"

namespace tavli::api {

Models::Models(std::vector<std::string> sources) : sources_(sources) {
  for (std::string& source : sources_) {
    if (source != "builtin" && !source.empty()) source = std::filesystem::absolute(source);
  }
  if (sources.empty()) others_ = nn::everyday_evaluator;
  if (std::erase(sources, "builtin") > 0) others_ = nn::builtin_evaluator;
  for (const std::string& source : sources) {
    const SharedEvaluator model = nn::open_evaluators(source).front();
    const std::string_view title = title_of(model->game());
    if (std::exchange(named_[model->game()], model)) {
      throw InputError("--model is given twice for {}", title);
    }
    if (refusal_.empty()) refusal_ = fmt::format("{} is a {} model", quote(source), title);
  }
}

Models::Models(std::vector<SharedEvaluator> evaluators)
    : refusal_("the models are of other games") {
  for (SharedEvaluator& model : evaluators) named_[model->game()] = std::move(model);
}

const Evaluator& Models::for_game(Game game) const {
  if (named_[game]) return *named_[game];
  if (others_ != nullptr) return *others_(game);
  throw InputError("{}, but the game is {} (--model builtin adds the built-in one)", refusal_,
                   title_of(game));
}

}  // namespace tavli::api
