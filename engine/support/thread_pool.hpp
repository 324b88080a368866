#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace tavli {

inline constexpr int kMostThreads = 1024;

/// The cores that this process may use, by its affinity mask and its container's quota.
int usable_cores();

/// Runs loops on at most a given number of threads, of which the caller's is one. It is an arena
/// of oneTBB, whose headers stay behind this one.
class ThreadPool {
 public:
  using Task = std::function<void(std::size_t index)>;

  explicit ThreadPool(int threads);
  ~ThreadPool();

  int size() const;

  /// Calls `task` for 0 to `count` − 1, handing out the indices in order, and waits for them all.
  /// After an exception no more are started, and it is thrown again here. Loops may run side by
  /// side, and a task may run one of its own: idle threads join any of them.
  void for_each(std::size_t count, const Task& task);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace tavli
