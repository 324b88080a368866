#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/chances.hpp"
#include "tools/api/requests.hpp"

namespace tavli::api {

/// What a search or a rollout says of a position or a play.
struct Rating {
  Chances chances;
  int ply = 0;
  std::optional<double> error{};  ///< A rollout's standard error.
  double value_error = 0;         ///< The same in value, at the question's stakes.
};

struct PlayAnswer {
  Position after;
  std::optional<Rating> rating{};  ///< For the side that plays it.
  bool asked = false;
};

/// What `moves`, `rate` and `rollout` have to say to one question.
struct Answer {
  Question question;
  std::vector<PlayAnswer> plays{};  ///< With dice; the best first, if they are rated.
  std::size_t plays_left_out = 0;
  std::optional<Rating> rating{};  ///< Of the position, or of its best play.
  std::string model{};
  std::int64_t trials = 0;

  /// One of its plays, as players write it.
  std::string text_of(const PlayAnswer& play) const;
  /// What the user may not expect: what an ID held that is ignored, or that the ban mattered.
  std::string note() const;
};

}  // namespace tavli::api
