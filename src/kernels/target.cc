#include "kernels/simd.h"

namespace tensorwarp::TENSORWARP_TARGET {

// From what Highway really compiled, so that a fallback to scalar code shows.
constexpr std::string_view kName = HWY_TARGET == HWY_WASM        ? "WASM SIMD128"
                                   : HWY_TARGET == HWY_AVX3      ? "AVX-512"
                                   : HWY_TARGET == HWY_AVX2      ? "AVX2"
                                   : HWY_TARGET == HWY_SSE4      ? "SSE4"
                                   : (HWY_TARGET & HWY_ALL_NEON) ? "NEON"
                                                                 : "portable";

extern const Kernels kKernels = {
    .target = kName,
    .vector_bytes = HWY_MAX_BYTES,
    // Wasm engines clamp the indices anew for each one.
    .shuffle_cycles = HWY_TARGET == HWY_WASM ? 0.8 : 0.2,
    .blend = blend_kernel,
    .lookup = lookup_kernel,
    .dot = dot_kernel,
    .gather = gather_kernel,
    .locate = locate_kernel,
    .extremes = find_extremes,
    .convert = convert_kernel,
    .shuffle = shuffle_kernel,
    .double_runs = double_kernel,
    .interleave = interleave_kernel,
    .repeat = repeat_runs,
    .pick = pick_rows,
    .pixels = &kPixelKernels,
};

}  // namespace tensorwarp::TENSORWARP_TARGET
