// Highway for one target, and the few operations that must differ between targets.
// Each kernel file is compiled once for every target, into the namespace that the build names.
//
// V8 issues all the loads between two stores before any arithmetic on them, and spills those that
// do not fit in 15 registers. So kernels store early, or go round a loop, after a handful of loads.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/kernels.h"

// Keeps Clang from unrolling the next loop, which would only add to the download and the spills.
#ifdef __clang__
#define TENSORWARP_ROLLED HWY_UNROLL(1)
#else
#define TENSORWARP_ROLLED
#endif

#define TENSORWARP_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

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

// Kernels work on a copy, since any store could change the original for all that the compiler
// knows. Copied whole, its fields would stay packed in pairs on wasm.
HWY_INLINE Rows own(const Rows& rows) {
  return {rows.from, rows.from_pitch, rows.to, rows.to_pitch, rows.count};
}

// Compiles `sweep` apart for a single row, which has no use for a loop over rows.
HWY_INLINE void with_row_count(size_t count, const auto& sweep) {
  if (count == 1) {
    sweep(1);
  } else {
    sweep(count);
  }
}

// `value` in every lane. Clang puts a wasm constant where it is used, and V8 then builds it with
// three instructions on each turn of a loop. Hidden from Clang, it is made once, before the loop.
template <class D>
HWY_INLINE hn::Vec<D> constant(D d, hn::TFromD<D> value) {
  auto v = hn::Set(d, value);
#if HWY_TARGET == HWY_WASM
  if (__builtin_constant_p(value) && value != 0) asm("" : "+r"(v.raw));
#endif
  return v;
}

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
    // As bytes, since a piece may be made of smaller elements, and aligned only as they are.
    return hn::BitCast(d, load(hn::Repartition<uint8_t, D>(), base + offsets[0]));
#if HWY_TARGET == HWY_WASM
  } else if constexpr (kBytes == 8) {
    return {wasm_v128_load64_lane(base + offsets[1], wasm_v128_load64_zero(base + offsets[0]), 1)};
  } else if constexpr (kBytes == 4) {
    v128_t v = wasm_v128_load32_zero(base + offsets[0]);
    v = wasm_v128_load32_lane(base + offsets[1], v, 1);
    if constexpr (kPieces == 4) {
      v = wasm_v128_load32_lane(base + offsets[2], v, 2);
      v = wasm_v128_load32_lane(base + offsets[3], v, 3);
    }
    return {v};
#endif
  } else if constexpr (kBytes < 4 && kPieces == 4) {
    auto v = hn::Zero(d);
    for (size_t i = 0; i < kPieces; ++i) {
      hn::TFromD<D> piece;
      hwy::CopyBytes<kBytes>(base + offsets[i], &piece);
      v = hn::InsertLane(v, i, piece);
    }
    return v;
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pieces<kBytes>(half, base, offsets + kPieces / 2),
                       load_pieces<kBytes>(half, base, offsets));
  }
}

// The offsets of one block's pieces. A few stay in registers while it goes through the rows.
template <size_t kCount>
class Offsets {
 public:
  HWY_INLINE explicit Offsets(const uint32_t* all) : all_(all) {
    for (size_t i = 0; i < held_.size(); ++i) held_[i] = all[i];
  }

  HWY_INLINE const uint32_t* data() const { return held_.empty() ? all_ : held_.data(); }

 private:
  const uint32_t* all_;
  std::array<uint32_t, kCount <= 4 ? kCount : 0> held_;
};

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
    const auto bits = hn::BitCast(hn::RebindToUnsigned<D>(), hn::Add(v, constant(d, 0x1.8p52)));
    return hn::BitCast(di, hn::TruncateTo(hn::Rebind<uint32_t, D>(), bits));
  } else {
    const auto magic = constant(d, 0x1.8p23F);
    return hn::Sub(hn::BitCast(di, hn::Add(v, magic)), hn::BitCast(di, magic));
  }
}

// The larger of the two, or `a` if either is NaN. That is wasm's pmax, and one instruction on x86.
template <class V>
HWY_INLINE V larger(V a, V b) {
#if HWY_TARGET == HWY_WASM
  if constexpr (sizeof(hn::TFromV<V>) == 4) {
    return {wasm_f32x4_pmax(a.raw, b.raw)};
  } else {
    return {wasm_f64x2_pmax(a.raw, b.raw)};
  }
#elif HWY_ARCH_X86
  return hn::Max(b, a);
#else
  return hn::IfThenElse(hn::Lt(a, b), b, a);
#endif
}

// The smaller of the two, or `a` if either is NaN.
template <class V>
HWY_INLINE V smaller(V a, V b) {
#if HWY_TARGET == HWY_WASM
  if constexpr (sizeof(hn::TFromV<V>) == 4) {
    return {wasm_f32x4_pmin(a.raw, b.raw)};
  } else {
    return {wasm_f64x2_pmin(a.raw, b.raw)};
  }
#elif HWY_ARCH_X86
  return hn::Min(b, a);
#else
  return hn::IfThenElse(hn::Lt(b, a), b, a);
#endif
}

// Clamps to [low, high], taking NaN to `low`.
template <class V>
HWY_INLINE V clamp(V v, V low, V high) {
  return smaller(larger(low, v), high);
}

// Defined by the kernel files, and gathered by target.cc.
BlendKernel* blend_kernel(Arithmetic arithmetic);
LookupKernel* lookup_kernel(Arithmetic arithmetic, size_t vector_bytes, const LookupTable& table);
DotKernel* dot_kernel(Arithmetic arithmetic, size_t piece_lanes, size_t steps, Rescale rescale);
GatherKernel* gather_kernel(size_t element_bytes);
LocateKernel* locate_kernel(Type type, const GridGeometry& geometry);
ConvertKernel* convert_kernel(Type from, Type to);
ShuffleKernel* shuffle_kernel(size_t sources, size_t lane_bytes);
DoubleKernel* double_kernel(size_t run);
InterleaveKernel* interleave_kernel(size_t planes, size_t element_bytes);
ExtremesKernel find_extremes;
RepeatKernel repeat_runs;
BlendKernel pick_rows;
extern const PixelKernels kPixelKernels;

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
