#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/notation/game_text.hpp"
#include "tools/api/engine.hpp"
#include "tools/cli/command.hpp"

// The options that several commands share.

namespace tavli::tools {

void declare_rules(Command& command, Rules& rules);
/// The rule options of a command that resumes: those that are given go over the stored rules.
class RuleChanges {
 public:
  void declare(Command& command);
  Rules over(Rules stored) const;

 private:
  Rules given_;
  std::optional<Command> command_;
};

void declare_encoding(Command& command, std::string& encoding);
void declare_json(Command& command, bool& json);
void declare_threads(Command& command, std::optional<int>& threads);
void declare_seed(Command& command, std::optional<std::uint64_t>& seed,
                  const std::string& by_default = "a new one");
void declare_ply(Command& command, std::optional<int>& ply, int by_default);

/// The options that make an Engine: `--model` and `--threads`.
class EngineOptions {
 public:
  void declare(Command& command);

  /// With these models if none is given. Throws InputError.
  api::Engine make_engine(const std::vector<std::string>& by_default = {}) const;

  /// The files and folders that its models may come from.
  std::vector<std::string> inputs() const;

 private:
  std::vector<std::string> models_;
  std::optional<int> threads_;
};

}  // namespace tavli::tools
