#pragma once

namespace tavli::train {

/// Keeps OpenBLAS to the calling thread, since the other cores are playing, and keeps the memory
/// of freed tensors, since mapping it anew for each batch costs as much as the arithmetic.
void set_up_numerics();

/// While it lives, this thread treats denormal numbers as zero. The optimiser's decaying state is
/// full of them, and x86 is slow with them.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  [[maybe_unused]] unsigned saved_ = 0;
};

}  // namespace tavli::train
