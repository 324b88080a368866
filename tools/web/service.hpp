#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "tools/web/jobs.hpp"
#include "tools/web/sittings.hpp"

namespace tavli::web {

inline constexpr std::size_t kMaxBodyBytes = std::size_t{1} << 20;

/// The JSON API of `openapi.json`, without HTTP.
class Service {
 public:
  /// A request that has been read, and is within the limits.
  struct Task {
    Work work;
    bool is_long = false;  ///< Then it must be a Job.
  };

  Service(api::Engine engine, std::vector<std::string> folders);

  /// Nothing if there is no such path. Throws InputError.
  std::optional<api::Json> get(const std::string& path) const;

  /// Likewise. `upload` is a body that is a file, whose arguments were in the address.
  std::optional<Task> post(const std::string& path, api::Arguments& arguments,
                           std::optional<std::string> upload);

  Jobs& jobs() { return jobs_; }

 private:
  Task rate(api::Arguments& arguments) const;
  Task rollout(api::Arguments& arguments) const;
  Task analyse(api::Arguments& arguments, std::optional<std::string> upload) const;
  api::Engine engine_for(api::Arguments& arguments) const;

  api::Engine engine_;
  Folders folders_;
  Sittings sittings_;
  Jobs jobs_;
};

}  // namespace tavli::web
