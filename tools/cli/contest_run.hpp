#pragma once

#include "tools/cli/contest_options.hpp"

namespace tavli::tools {

/// Plays, resumes or merges a contest, prints the result, and returns the exit status.
int run_contest(const ContestOptions& options);

}  // namespace tavli::tools
