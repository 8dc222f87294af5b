#include <atomic>
#include <vector>

#include "core/refusal.h"
#include "kernels/kernels.h"
#include "tensorwarp/plan.h"

namespace tensorwarp {

#ifdef __x86_64__
namespace avx512 {
extern const Kernels kKernels;
}
namespace avx2 {
extern const Kernels kKernels;
}
#endif
namespace baseline {
extern const Kernels kKernels;
}

namespace {

// Best first. Asking the compiler's runtime leaves Highway a matter of headers, so users of this
// library need not link it.
std::vector<const Kernels*> supported() {
  std::vector<const Kernels*> all;
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
      all.push_back(&avx512::kKernels);
    }
    all.push_back(&avx2::kKernels);
  }
#endif
  all.push_back(&baseline::kKernels);
  return all;
}

std::atomic<const Kernels*>& chosen() {
  static std::atomic<const Kernels*> choice = supported().front();
  return choice;
}

}  // namespace

const Kernels& kernels() { return *chosen(); }

std::string_view target() { return kernels().target; }

Status set_target(std::string_view name) {
  return guarded("set_target", [&] {
    std::vector<std::string_view> names;
    for (const Kernels* candidate : supported()) {
      if (candidate->target == name) {
        chosen() = candidate;
        return;
      }
      names.push_back(candidate->target);
    }
    refuse(ErrorCode::unsupported, {"name is '", name, "'; this processor has ", names});
  });
}

}  // namespace tensorwarp
