// One element from each of a few planes in turn, as when channels move to the last axis.
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

template <typename T, size_t kPlanes>
HWY_NOINLINE void interleave_vectors(const std::byte* const* planes, size_t first, size_t end,
                                     std::byte* to) {
  const Wide<T> d;
  std::array<const std::byte*, kPlanes> from;
  for (size_t i = 0; i < kPlanes; ++i) from[i] = planes[i];
  TENSORWARP_ROLLED
  for (size_t x = first; x < end; x += d.MaxBytes(), to += kPlanes * d.MaxBytes()) {
    Vectors<Wide<T>, kPlanes> v;
    for (size_t i = 0; i < kPlanes; ++i) v[i] = load(d, from[i] + x);
    T* at = reinterpret_cast<T*>(to);
    if constexpr (kPlanes == 2) {
      hn::StoreInterleaved2(v[0], v[1], d, at);
    } else if constexpr (kPlanes == 3) {
      hn::StoreInterleaved3(v[0], v[1], v[2], d, at);
    } else {
      hn::StoreInterleaved4(v[0], v[1], v[2], v[3], d, at);
    }
  }
}

template <typename T, size_t kPlanes>
void interleave(const std::byte* const* planes, size_t bytes, std::byte* to) {
  const size_t whole = bytes - bytes % HWY_MAX_BYTES;
  interleave_vectors<T, kPlanes>(planes, 0, whole, to);
  std::array<std::byte, kPlanes * HWY_MAX_BYTES> spare;
  interleave_vectors<T, kPlanes>(planes, whole, bytes, spare.data());
  hwy::CopyBytes(spare.data(), to + kPlanes * whole, kPlanes * (bytes - whole));
}

template <typename T>
InterleaveKernel* choose(size_t planes) {
  return planes == 2 ? interleave<T, 2> : planes == 3 ? interleave<T, 3> : interleave<T, 4>;
}

}  // namespace

InterleaveKernel* interleave_kernel(size_t planes, size_t element_bytes) {
  if (element_bytes == 1) return choose<uint8_t>(planes);
  return element_bytes == 2 ? choose<uint16_t>(planes) : choose<uint32_t>(planes);
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
