#pragma once

#include <algorithm>
#include <ctime>
#include <type_traits>
#include <vector>

#include "engine/support/duration.hpp"
#include "engine/support/thread_pool.hpp"

namespace tavli::train {

/// The processor time of the calling thread, which a busy machine does not inflate.
class CpuStopwatch {
 public:
  Seconds elapsed() const { return now() - start_; }

 private:
  static Seconds now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return Seconds(time.tv_sec + time.tv_nsec * 1e-9);
  }

  Seconds start_ = now();
};

/// What a computation took, in processor time.
struct Cost {
  Seconds work{};  ///< On all threads together.
  Seconds span{};  ///< On its critical path, which no number of cores can shorten.

  /// Adds what came after it.
  void then(const Cost& next) {
    work += next.work;
    span += next.span;
  }

  /// Adds what could run at the same time.
  void beside(const Cost& other) {
    work += other.work;
    span = std::max(span, other.span);
  }
};

/// Measures the Cost of what the calling thread does from now on. All of that counts as serial,
/// bar the loops that it runs through `for_each`.
class CostMeter {
 public:
  /// Runs a loop on the pool. A task that runs loops of its own returns its Cost.
  template <class Task>
  Cost for_each(ThreadPool& pool, std::size_t count, const Task& task) {
    cost_ = total();
    std::vector<Cost> costs(count);
    pool.for_each(count, [&](std::size_t index) {
      if constexpr (std::is_void_v<decltype(task(index))>) {
        const CostMeter meter;
        task(index);
        costs[index] = meter.total();
      } else {
        costs[index] = task(index);
      }
    });
    serial_ = {};
    Cost loop;
    for (const Cost& cost : costs) loop.beside(cost);
    cost_.then(loop);
    return loop;
  }

  /// Runs a step that measures its own Cost, and returns it.
  template <class Step>
  void add(const Step& step) {
    cost_ = total();
    cost_.then(step());
    serial_ = {};
  }

  Cost total() const {
    const Seconds serial = serial_.elapsed();
    return {cost_.work + serial, cost_.span + serial};
  }

 private:
  Cost cost_;
  CpuStopwatch serial_;
};

}  // namespace tavli::train
