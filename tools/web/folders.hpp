#pragma once

#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "tools/api/json.hpp"

namespace tavli::web {

/// What a request calls a file that the server has listed. No path can be had from it.
std::string id_of(const Path& file);

/// The training runs and contests that the user named. They are read afresh each time, unlocked.
class Folders {
 public:
  /// Throws InputError if one is no folder.
  explicit Folders(std::vector<std::string> folders);

  api::Json describe() const;

  /// A model that `describe` lists. Throws InputError.
  Path model(const std::string& id) const;

 private:
  std::vector<std::string> folders_;
};

}  // namespace tavli::web
