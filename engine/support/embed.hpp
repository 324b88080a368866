#pragma once

#include <string_view>

/// At global scope, defines `std::string_view name()`: the bytes of a file as it was at build time.
/// They are aligned to 64, and the system reads them in only when they are touched.
#define TAVLI_EMBED(name, path)                                                          \
  asm(".pushsection .rodata\n.balign 64\n" #name "_begin:\n.incbin \"" path "\"\n" #name \
      "_end:\n.popsection\n");                                                           \
  extern "C" __attribute__((visibility("hidden"))) const char name##_begin[];            \
  extern "C" __attribute__((visibility("hidden"))) const char name##_end[];              \
  namespace {                                                                            \
  std::string_view name() {                                                              \
    return {name##_begin, name##_end};                                                   \
  }                                                                                      \
  }
