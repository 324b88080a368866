#pragma once

#include <cstdio>
#include <cstdlib>

namespace tavli {

#ifdef TAVLI_ASSERTIONS
constexpr bool kAssertions = true;
#else
constexpr bool kAssertions = false;
#endif

[[noreturn]] inline void fail_assertion(const char* file, int line, const char* condition) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace tavli

/// Checked in the engine that tests link, and under the sanitizers; compiled everywhere. It is for
/// source files alone, since a program may hold objects of both kinds.
#define TAVLI_ASSERT(condition)                                                                   \
  (::tavli::kAssertions && !(condition) ? ::tavli::fail_assertion(__FILE__, __LINE__, #condition) \
                                        : void())
