// Highway for one target, and the few operations that must differ between targets.
// Each kernel file is compiled once for every target, into the namespace that the build names.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Wide = hn::ScalableTag<T>;
template <typename T>
using Block = hn::Full128<T>;
template <class D, size_t kCount>
using Vectors = std::array<hn::Vec<D>, kCount>;
template <class D>
inline constexpr size_t kLanes = D().MaxLanes();

template <class D>
HWY_INLINE hn::Vec<D> load(D d, const void* from) {
  return hn::LoadU(d, static_cast<const hn::TFromD<D>*>(from));
}

template <class D>
HWY_INLINE void store(hn::Vec<D> v, D d, void* to) {
  hn::StoreU(v, d, static_cast<hn::TFromD<D>*>(to));
}

// Stores no more than `room` lanes.
template <class D>
HWY_INLINE void store(hn::Vec<D> v, D d, void* to, size_t room) {
  if (HWY_LIKELY(room >= kLanes<D>)) {
    store(v, d, to);
  } else {
    hn::StoreN(v, d, static_cast<hn::TFromD<D>*>(to), room);
  }
}

// A vector put together from pieces of kBytes, each at its own offset. Plain loads beat the gather
// instructions, and wasm has none.
template <size_t kBytes, class D>
HWY_INLINE hn::Vec<D> load_pieces(D d, const std::byte* base, const uint32_t* offsets) {
  constexpr size_t kPieces = d.MaxBytes() / kBytes;
  if constexpr (kPieces == 1) {
    return load(d, base + offsets[0]);
#if HWY_TARGET == HWY_WASM
  } else if constexpr (kBytes == 8) {
    return {wasm_v128_load64_lane(base + offsets[1], wasm_v128_load64_zero(base + offsets[0]), 1)};
  } else if constexpr (kBytes == 4) {
    v128_t v =
        wasm_v128_load32_lane(base + offsets[1], wasm_v128_load32_zero(base + offsets[0]), 1);
    if constexpr (kPieces == 4) {
      v = wasm_v128_load32_lane(base + offsets[2], v, 2);
      v = wasm_v128_load32_lane(base + offsets[3], v, 3);
    }
    return {v};
#endif
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pieces<kBytes>(half, base, offsets + kPieces / 2),
                       load_pieces<kBytes>(half, base, offsets));
  }
}

// Byte i is bytes[indices[i]], or 0 where the index is ShuffleTable::kZero.
HWY_INLINE hn::Vec<Block<uint8_t>> shuffle_bytes(hn::Vec<Block<uint8_t>> bytes,
                                                 hn::Vec<Block<uint8_t>> indices) {
#if HWY_TARGET == HWY_WASM
  return {wasm_i8x16_swizzle(bytes.raw, indices.raw)};  // Highway masks what is already zero.
#else
  return hn::TableLookupBytesOr0(bytes, indices);
#endif
}

// The nearest integers, with ties to even, for floats of magnitude up to 2^22. Adding a large
// number moves them into the low bits, in fewer instructions than wasm's saturating conversion.
template <class D>
HWY_INLINE auto nearest_small_int(D d, hn::Vec<D> v) {
  const hn::Rebind<int32_t, D> di;
  if constexpr (hwy::IsSame<hn::TFromD<D>, double>()) {
    return hn::DemoteTo(di, hn::Round(v));
  } else {
    const auto magic = hn::Set(d, 0x1.8p23F);
    return hn::Sub(hn::BitCast(di, hn::Add(v, magic)), hn::BitCast(di, magic));
  }
}

// Clamps to [low, high], taking NaN to `low`.
template <class V>
HWY_INLINE V clamp(V v, V low, V high) {
#if HWY_TARGET == HWY_WASM
  // pmax and pmin keep their first operand when either is NaN; they are one instruction on x86.
  if constexpr (hwy::IsSame<hn::TFromV<V>, float>()) {
    return {wasm_f32x4_pmin(high.raw, wasm_f32x4_pmax(low.raw, v.raw))};
  } else {
    return {wasm_f64x2_pmin(high.raw, wasm_f64x2_pmax(low.raw, v.raw))};
  }
#else
  return hn::Min(hn::IfThenElse(hn::Gt(v, low), v, low), high);
#endif
}

// The larger of the two, or `low` where `v` is NaN.
HWY_INLINE hn::Vec<Wide<float>> at_least(hn::Vec<Wide<float>> v, hn::Vec<Wide<float>> low) {
#if HWY_TARGET == HWY_WASM
  return {wasm_f32x4_pmax(low.raw, v.raw)};
#else
  return hn::IfThenElse(hn::Gt(v, low), v, low);
#endif
}

// Defined by the kernel files, and gathered by target.cc.
BlendKernel* blend_kernel(Arithmetic arithmetic);
LookupKernel* lookup_kernel(Arithmetic arithmetic, size_t vector_bytes, size_t steps,
                            Rescale rescale);
DotKernel* dot_kernel(Arithmetic arithmetic, size_t piece_lanes, size_t steps, Rescale rescale);
GatherKernel* gather_kernel(size_t element_bytes);
LocateKernel* locate_kernel(Type type, const GridGeometry& geometry);
ConvertKernel* convert_kernel(Type from, Type to);
ShuffleKernel shuffle_rows;
RepeatKernel repeat_runs;
BlendKernel pick_rows;
extern const PixelKernels kPixelKernels;

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
