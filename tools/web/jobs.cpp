#include "tools/web/jobs.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace tavli::web {

template <class Change>
void Job::update(Change change) {
  const std::lock_guard lock(mutex_);
  const bool was_quiet = !news_.progress;
  change();
  if (was_quiet || news_.is_over()) changed_.notify_all();
}

Job::Job(Work work)
    : thread_([this, work = std::move(work)](const std::stop_token& stop) {
        // On Linux this is the thread's own, so quick requests go first.
        constexpr int kNiceness = 10;
        ::setpriority(PRIO_PROCESS, 0, std::max(::getpriority(PRIO_PROCESS, 0), kNiceness));
        try {
          api::Json answer =
              work({stop, [this](const Progress& now) { update([&] { news_.progress = now; }); }});
          update([&] { news_.answer = std::move(answer); });
        } catch (...) {
          update([&] { news_.failure = std::current_exception(); });
        }
      }) {}

Job::News Job::first_news() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return news_.progress || news_.is_over(); });
  return news_;
}

Job::News Job::news_after(Seconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [this] { return news_.is_over(); });
  return news_;
}

std::pair<int, std::shared_ptr<Job>> Jobs::start(Work work) {
  const std::lock_guard lock(mutex_);
  std::erase_if(jobs_, [](const auto& job) { return job.second.expired(); });
  if (jobs_.size() >= kMostJobs) {
    throw Busy(fmt::format("the server is busy: it runs at most {} long jobs at once", kMostJobs));
  }
  auto job = std::make_shared<Job>(std::move(work));
  jobs_[++last_number_] = job;
  return {last_number_, job};
}

bool Jobs::stop(int number) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Job> job = jobs_.contains(number) ? jobs_[number].lock() : nullptr;
  if (job) job->stop();
  return job != nullptr;
}

}  // namespace tavli::web
