// One source, compiled twice: for any processor, and for x86-64 with AVX2. The choice is made at
// run time. Setting TILEPEG_PORTABLE in the environment forces the first, so that it can be tested.
#pragma once

#include <cstdlib>

#if defined(__x86_64__) && !defined(_MSC_VER)
#define TILEPEG_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#endif

namespace tilepeg {

inline bool uses_avx2() {
#ifdef TILEPEG_AVX2
  static const bool chosen = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                             !std::getenv("TILEPEG_PORTABLE");
  return chosen;
#else
  return false;
#endif
}

#ifdef TILEPEG_AVX2
template <class Loop>
[[TILEPEG_AVX2, gnu::flatten]] void with_avx2(Loop& loop) {
  loop();
}
#endif

// Runs `loop`, and all that can be inlined into it, with the best instructions that there are.
template <class Loop>
void with_best_instructions(Loop&& loop) {
#ifdef TILEPEG_AVX2
  if (uses_avx2()) return with_avx2(loop);
#endif
  loop();
}

}  // namespace tilepeg
