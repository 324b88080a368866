#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/api/engine.hpp"

namespace tavli::ubgi {

/// Our own side of UBGI 0.2: a line in, its answer out.
class UbgiEngine {
 public:
  struct Settings {
    std::string name;
    Rules rules = kBackgammon;
    std::optional<int> ply{};  ///< By default the usual, or with a time the most.
  };

  UbgiEngine(Settings settings, api::Engine engine);
  UbgiEngine(const UbgiEngine&) = delete;
  UbgiEngine& operator=(const UbgiEngine&) = delete;

  /// Whole lines, perhaps none. Nothing at all after `quit`.
  std::optional<std::string> answer(std::string_view line);

 private:
  using Words = std::span<const std::string_view>;

  struct Key {
    std::string name;
    std::string type;  ///< With its domain.
    std::string description;
    std::function<std::string()> get;
    std::function<void(std::string_view)> set;  ///< May throw InputError.
  };

  void add_engine_keys();
  void add_game_keys();
  const Key& find_key(std::string_view name) const;
  std::string key_lines() const;
  std::string obey(std::string_view command, Words words);
  void set_position(Words words);
  std::string go(Words words);

  Settings settings_;
  api::Engine engine_;
  std::vector<Key> keys_;
  int milliseconds_ = 0;
  std::uint64_t seed_ = 0;
  std::optional<Query> query_;  // Nothing after a bad position, so that no older one is played.
  std::optional<Dice> dice_;    // They may come before it.
};

}  // namespace tavli::ubgi
