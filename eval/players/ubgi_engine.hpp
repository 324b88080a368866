#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/notation/query.hpp"
#include "engine/search/evaluator.hpp"
#include "engine/support/thread_pool.hpp"

namespace tavli::eval {

/// Our own side of UBGI: a line in, its answer out.
class UbgiEngine {
 public:
  struct Settings {
    std::string name;
    Rules rules;
    int ply = 0;  ///< For a `go` with neither depth nor time.
    int threads = 1;
  };
  /// May throw InputError.
  using Models = std::function<const Evaluator&(Game)>;

  UbgiEngine(Settings settings, Models models);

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
  Models models_;
  std::unique_ptr<ThreadPool> pool_;
  std::optional<Query> query_;  // Nothing after a bad position, so that no older one is played.
};

}  // namespace tavli::eval
