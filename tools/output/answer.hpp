#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/notation/query.hpp"
#include "engine/search/chances.hpp"

namespace tavli::tools {

/// What a search or a rollout says of a position or a play.
struct Worth {
  Chances chances;
  int ply = 0;
  std::optional<double> error{};  ///< A rollout's standard error.
};

struct PlayAnswer {
  Position after;
  std::optional<Worth> worth;  ///< For the side that plays it.
};

/// What `moves`, `rate` and `rollout` have to say about one query.
struct Answer {
  Rules rules;
  Query query;
  std::vector<PlayAnswer> plays{};  ///< With dice; the best first, if they are rated.
  std::size_t plays_left_out = 0;
  std::optional<Worth> worth{};  ///< Of the position, or of its best play.
  std::string model{};
  std::int64_t trials = 0;
};

void print_answer_json(const Answer& answer);
void print_answer_text(const Answer& answer);

/// The plays alone, numbered.
std::string format_plays(const Answer& answer);

}  // namespace tavli::tools
