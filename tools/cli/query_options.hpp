#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/output/answer.hpp"

namespace tavli::tools {

/// What `moves`, `rate` and `rollout` share: one position or a file of them in, answers out.
class QueryOptions {
 public:
  /// Fills in an answer that has its rules and its query. May throw InputError.
  using Solver = std::function<void(Answer&)>;

  void declare(Command& command);

  bool json() const { return json_; }
  bool has_file() const { return !file_.empty(); }

  /// Answers every query, and returns the exit status.
  int answer_all(const Solver& solve) const;

 private:
  void answer(std::string_view text, const Solver& solve) const;
  int answer_file(const Solver& solve) const;

  std::vector<std::string> words_;
  std::string file_;
  Rules rules_;
  bool before_roll_ = false;
  bool json_ = false;
};

}  // namespace tavli::tools
