// Runs the suite on the instruction set that the argument names, or else on the best one.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <string_view>
#include <vector>

#include "tensorwarp/tensorwarp.h"

namespace {

constexpr int kSkipped = 77;  // CMakeLists.txt tells CTest the same.

// Best first. Found without the library's help, so that a silent fallback fails the run.
std::vector<std::string_view> targets_of_this_processor() {
#if defined(__wasm_simd128__)
  return {"WASM SIMD128"};
#elif defined(__aarch64__)
  return {"NEON"};
#else
  std::vector<std::string_view> targets;
  if (__builtin_cpu_supports("avx512bw")) targets.emplace_back("AVX-512");
  if (__builtin_cpu_supports("avx2")) targets.emplace_back("AVX2");
  targets.emplace_back("SSE4");
  return targets;
#endif
}

bool runs_on(std::string_view expected) {
  if (tensorwarp::target() == expected) return true;
  std::cout << "The target is " << tensorwarp::target() << ", not " << expected << '\n';
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const std::vector<std::string_view> targets = targets_of_this_processor();
  if (!runs_on(targets.front())) return 1;

  const std::string_view wanted = argc > 1 ? argv[1] : targets.front();
  const tensorwarp::Status chosen = tensorwarp::set_target(wanted);
  if (!chosen && std::find(targets.begin(), targets.end(), wanted) == targets.end()) {
    std::cout << chosen.error().message << '\n';
    return kSkipped;
  }
  const int status = RUN_ALL_TESTS();
  std::cout << "Ran on " << tensorwarp::target() << '\n';
  return runs_on(wanted) ? status : 1;
}
