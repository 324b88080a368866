#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "eval/players/entrants.hpp"
#include "nn/files/model.hpp"

namespace tavli::tools {

/// Opens a contest's models. Files move, a training folder moves on, and `builtin` changes with the
/// release, so a contest with `--out` keeps a copy of each, and plays with it when it is resumed.
class ContestModels {
 public:
  /// `out` is the contest's folder, or empty.
  explicit ContestModels(const Path& out) : copies_(out.empty() ? out : out / "models") {}

  /// Throws InputError.
  eval::Evaluators open(const std::string& source);

  bool has_copy(const std::string& source) const;

  /// Writes the copies that are not there yet.
  void keep_copies() const;

 private:
  Path copy_of(const std::string& source) const;

  Path copies_;
  std::map<std::string, eval::Evaluators> opened_;
  std::map<Path, nn::Model> to_copy_;
};

}  // namespace tavli::tools
