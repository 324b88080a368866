#pragma once

#include <string>
#include <vector>

#include "engine/search/evaluator.hpp"

namespace tavli::api {

/// The model for each game: those that the user names, or their everyday ones if they name none.
class Models {
 public:
  /// Each source is a file, a training folder, or `builtin` for the games that the others lack.
  /// Files are loaded at once, so that a bad one is refused before any work. Throws InputError.
  explicit Models(std::vector<std::string> sources = {});

  /// These, for their games alone.
  explicit Models(std::vector<SharedEvaluator> evaluators);

  /// With absolute paths.
  const std::vector<std::string>& sources() const { return sources_; }

  bool has(Game game) const { return named_[game] || others_ != nullptr; }

  /// Throws InputError if the user gave only models of other games.
  const Evaluator& for_game(Game game) const;

 private:
  std::vector<std::string> sources_;
  ByGame<SharedEvaluator> named_;
  SharedEvaluator (*others_)(Game) = nullptr;
  std::string refusal_;  // Without others: what the first that was named is.
};

}  // namespace tavli::api
