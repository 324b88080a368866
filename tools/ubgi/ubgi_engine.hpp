#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/api/engine.hpp"

namespace tavli::ubgi {

/// Our own side of UBGI: a line in, its answer out.
class UbgiEngine {
 public:
  struct Settings {
    std::string name;
    Rules rules;
    int ply = 0;  ///< For a `go` with neither depth nor time.
  };

  UbgiEngine(Settings settings, api::Engine engine);

  /// Whole lines, perhaps none. Nothing at all after `quit`.
  std::optional<std::string> answer(std::string_view line);

 private:
  using Words = std::span<const std::string_view>;

  std::string introduce() const;
  void set_option(Words words);
  void set_position(Words words);
  void set_dice(Words words);
  std::string go(Words words);

  Settings settings_;
  api::Engine engine_;
  std::optional<Query> query_;  // Nothing after a bad position, so that no older one is played.
};

}  // namespace tavli::ubgi
