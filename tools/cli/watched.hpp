#pragma once

#include "tools/api/engine.hpp"

namespace tavli::tools {

/// A rollout that shows its progress. Ctrl-C ends it with the trials so far.
api::Answer watch_rollout(const api::Engine& engine, const api::Question& question,
                          const api::RolloutOptions& options);

}  // namespace tavli::tools
