#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace tavli {

/// A fault in what the user gave us. Its message is one line that names the cause.
/// Commands exit with status 2 on this, and with 1 on any other exception.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace tavli
