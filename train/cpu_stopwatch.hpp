#pragma once

#include <ctime>

#include "engine/support/duration.hpp"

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

}  // namespace tavli::train
