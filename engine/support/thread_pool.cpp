#include "engine/support/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <fstream>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace tavli {

int usable_cores() {
  int cores = tbb::info::default_concurrency();
  // oneTBB 2021 knows of no quotas, and a training run takes its size from this count.
  double quota = 0;
  double period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::clamp(static_cast<int>(std::ceil(quota / period)), 1, cores);
  }
  return cores;
}

struct ThreadPool::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>(threads)) {
  // Threads that wait for other programs may well outnumber the cores.
  static const tbb::global_control most(tbb::global_control::max_allowed_parallelism, 1024);
}

ThreadPool::~ThreadPool() = default;

int ThreadPool::size() const {
  return arena_->max_concurrency();
}

void ThreadPool::for_each(std::size_t count, const Task& task) {
  // Every task is ordered after this store and before the last load. oneTBB orders them too, but
  // ThreadSanitizer cannot see into it.
  std::atomic<std::size_t> next;
  next.store(0);
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t threads = std::min<std::size_t>(size(), count);
  if (threads <= 1) return work();
  arena_->execute([&] {
    // In isolation, so that a thread that waits for this loop takes up no long task of another.
    tbb::this_task_arena::isolate([&] {
      tbb::task_group_context own(tbb::task_group_context::isolated);
      tbb::task_group group(own);
      for (std::size_t helper = 1; helper < threads; ++helper) group.run(work);
      group.run_and_wait(work);
    });
  });
  [[maybe_unused]] const std::size_t end = next.load();
}

}  // namespace tavli
