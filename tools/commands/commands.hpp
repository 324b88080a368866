#pragma once

#include "tools/cli/command.hpp"

// Each adds its command to the program.

namespace tavli::tools {

void add_moves(Command& program);
void add_rate(Command& program);
void add_rollout(Command& program);
void add_play(Command& program);
void add_analyse(Command& program);
void add_train(Command& program);
void add_compare(Command& program);
void add_selfplay(Command& program);
void add_model(Command& program);
void add_match(Command& program);
void add_tournament(Command& program);
void add_engine(Command& program);

/// Replaces this process with `tavli-train`. Only that links LibTorch, which is slow to load.
[[noreturn]] void become_trainer(std::vector<std::string> arguments);

}  // namespace tavli::tools
