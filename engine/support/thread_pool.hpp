#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tavli {

/// The cores that this process may use, by its affinity mask and its control group's quota.
int usable_cores();

/// Runs loops on a fixed number of threads, of which the caller's is one.
class ThreadPool {
 public:
  using Task = std::function<void(std::size_t index)>;

  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return threads_; }

  /// Calls `task` for 0 to `count` − 1, handing out the indices in order, and waits for them all.
  /// After an exception no more are started, and it is thrown again here. One loop at a time.
  void for_each(std::size_t count, const Task& task);

 private:
  void serve();
  void work(std::unique_lock<std::mutex>& lock);

  int threads_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable done_;
  const Task* task_ = nullptr;
  std::size_t next_ = 0;
  std::size_t count_ = 0;
  int running_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> workers_;  // Started by the first loop that can use them.
};

}  // namespace tavli
