#pragma once

#include "tools/cli/command.hpp"

// Each adds its command to the program.

namespace tavli::tools {

void add_moves(Command& program);
void add_rate(Command& program);
void add_rollout(Command& program);
void add_play(Command& program);
void add_serve(Command& program);
void add_analyse(Command& program);
void add_train(Command& program);
void add_compare(Command& program);
void add_selfplay(Command& program);
void add_model(Command& program);
void add_match(Command& program);
void add_tournament(Command& program);
void add_engine(Command& program);

/// If the command is a program of its own, such as `tavli-train`, replaces this process with it.
void hand_over(std::vector<std::string> arguments);

}  // namespace tavli::tools
