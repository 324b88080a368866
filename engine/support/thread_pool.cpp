#include "engine/support/thread_pool.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <fstream>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#ifdef TAVLI_SANITIZE_THREADS
#include <sanitizer/tsan_interface.h>
#endif

namespace tavli {
namespace {

// ThreadSanitizer cannot see how oneTBB hands over tasks, so this file is built without it, and
// tells it that a loop's tasks come after its start and before its end.
#ifdef TAVLI_SANITIZE_THREADS
constexpr auto kAnnounce = __tsan_release;
constexpr auto kLearn = __tsan_acquire;
#else
constexpr void (*kAnnounce)(void*) = [](void* /*event*/) {};
constexpr void (*kLearn)(void*) = kAnnounce;
#endif

/// Calls one of those for a loop's start, and the other for its end.
template <auto kOnStart, auto kOnEnd>
struct Ordered {
  std::array<char, 2>& events;

  explicit Ordered(std::array<char, 2>& start_and_end) : events(start_and_end) {
    kOnStart(&events.front());
  }
  ~Ordered() { kOnEnd(&events.back()); }
};

}  // namespace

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
  static const tbb::global_control most(tbb::global_control::max_allowed_parallelism, kMostThreads);
}

ThreadPool::~ThreadPool() = default;

int ThreadPool::size() const {
  return arena_->max_concurrency();
}

void ThreadPool::for_each(std::size_t count, const Task& task) {
  std::atomic<std::size_t> next = 0;
  std::array<char, 2> events{};
  const auto work = [&] {
    const Ordered<kLearn, kAnnounce> helper(events);
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t threads = std::min<std::size_t>(size(), count);
  if (threads <= 1) return work();
  const Ordered<kAnnounce, kLearn> caller(events);
  arena_->execute([&] {
    // In isolation, so that a thread that waits for this loop takes up no long task of another.
    tbb::this_task_arena::isolate([&] {
      tbb::task_group_context own(tbb::task_group_context::isolated);
      tbb::task_group group(own);
      for (std::size_t thread = 1; thread < threads; ++thread) group.run(work);
      group.run_and_wait(work);
    });
  });
}

}  // namespace tavli
