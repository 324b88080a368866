#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/api/answer.hpp"
#include "tools/cli/command.hpp"

namespace tavli::tools {

/// What `moves`, `rate` and `rollout` share: one position or a file of them in, answers out.
class QueryOptions {
 public:
  /// May throw InputError.
  using Solver = std::function<api::Answer(const api::Question&)>;

  void declare(Command& command);
  /// Adds `--play`, `--to`, `--score` and `--game`.
  void declare_rating(Command& command);

  bool json() const { return json_; }
  bool has_file() const { return !file_.empty(); }

  /// Answers every query, and returns the exit status.
  int answer_all(const Solver& solve) const;

 private:
  void answer(std::string_view text, const Solver& solve) const;
  int answer_file(const Solver& solve) const;

  std::vector<std::string> words_;
  std::vector<std::string> plays_;
  std::string file_;
  std::string encoding_;
  Numbering numbering_ = Numbering::kOwn;
  Rules rules_;
  api::MatchOptions match_;
  bool before_roll_ = false;
  bool json_ = false;
};

}  // namespace tavli::tools
