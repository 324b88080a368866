#pragma once

#include "engine/search/search.hpp"
#include "engine/support/watch.hpp"
#include "eval/analysis/analysis.hpp"
#include "tools/api/answer.hpp"
#include "tools/api/models.hpp"
#include "tools/api/requests.hpp"

namespace tavli::api {

/// What every front end asks. It has no terminal, signals or state of its own, so any number of
/// threads may use one at once, each request with its own Watch.
///
/// A search that is stopped answers from the last ply that it finished, and a rollout from its
/// trials so far. Work with nothing to show throws Stopped, and a bad request InputError.
/// Progress is first reported once a request is known to be good.
class Engine {
 public:
  /// `threads` is the most that one request uses.
  explicit Engine(Models models = Models(), int threads = usable_cores());

  const Models& models() const { return models_; }
  int threads() const { return threads_; }

  static Answer moves(const Question& question);
  Answer rate(const Question& question, const RateOptions& options, const Watch& watch = {}) const;
  Answer rollout(const Question& question, const RolloutOptions& options,
                 const Watch& watch = {}) const;

  /// The position that the best play leads to. It is quicker than `rate`.
  Position choose(const Question& question, const RateOptions& options,
                  const Watch& watch = {}) const;

  /// Compares a legal play with the best.
  Review review(const Question& question, const Position& played, const Watch& watch = {}) const;

  eval::MatchAnalysis analyse(AnalysisRequest request, const Watch& watch = {}) const;

 private:
  Models models_;
  int threads_;
};

}  // namespace tavli::api
