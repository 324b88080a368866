#pragma once

#include <mutex>

#include "tools/api/arguments.hpp"
#include "tools/api/sitting.hpp"
#include "tools/web/folders.hpp"

namespace tavli::web {

/// The games at the board. Each request reads its sitting from the record and saves it again, so
/// the server remembers nothing, and `tavli play` may take turns with it. Everything throws
/// InputError.
class Sittings {
 public:
  Sittings(const api::Engine& engine, const Folders& folders)
      : engine_(engine), folders_(folders) {}

  /// The newest of the saved ones.
  static api::Json list();
  static std::string record(const std::string& id);

  api::Json begin(api::Arguments& arguments);
  api::Json act(api::Arguments& arguments);

 private:
  const api::Engine& engine_;
  const Folders& folders_;
  std::mutex mutex_;  // Or two of our own requests would find each other's lock on a file.
};

}  // namespace tavli::web
