#include "train/learn/numeric_setup.hpp"

#include <dlfcn.h>
#include <malloc.h>

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

namespace tavli::train {

void set_up_numerics() {
  // Which BLAS is behind LibTorch is only known at run time.
  if (void* setter = dlsym(RTLD_DEFAULT, "openblas_set_num_threads")) {
    reinterpret_cast<void (*)(int)>(setter)(1);
  }
  mallopt(M_MMAP_THRESHOLD, 10 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

FlushDenormals::FlushDenormals() {
#ifdef __x86_64__
  saved_ = _mm_getcsr();
  _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
}

FlushDenormals::~FlushDenormals() {
#ifdef __x86_64__
  _mm_setcsr(saved_);
#endif
}

}  // namespace tavli::train
