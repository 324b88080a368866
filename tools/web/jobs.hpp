#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "engine/support/duration.hpp"
#include "engine/support/watch.hpp"
#include "tools/api/json.hpp"

namespace tavli::web {

/// The work of one request.
using Work = std::function<api::Json(const Watch&)>;

/// Long work on a thread of its own. It is stopped when this object goes.
class Job {
 public:
  struct News {
    std::optional<Progress> progress;
    std::optional<api::Json> answer;
    std::exception_ptr failure;

    bool is_over() const { return answer || failure; }
  };

  explicit Job(Work work);

  /// Waits until it has reported progress, or is over.
  News first_news();
  /// Waits until it is over, or for so long.
  News news_after(Seconds patience);
  void stop() { thread_.request_stop(); }

 private:
  template <class Change>
  void update(Change change);

  std::mutex mutex_;
  std::condition_variable changed_;
  News news_;
  std::jthread thread_;  // Last, so that it ends first.
};

/// There are too many jobs.
class Busy : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The jobs that are running, by number.
class Jobs {
 public:
  static constexpr std::size_t kMostJobs = 4;

  /// Throws Busy.
  std::pair<int, std::shared_ptr<Job>> start(Work work);

  /// False if there is no such job.
  bool stop(int number);

 private:
  std::mutex mutex_;
  std::map<int, std::weak_ptr<Job>> jobs_;
  int last_number_ = 0;
};

}  // namespace tavli::web
