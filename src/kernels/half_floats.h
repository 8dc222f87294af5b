// float16 and bfloat16, as bits, to and from float32. Rounding is to nearest, with ties to even.
#pragma once

#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {

// One vector of 16-bit elements, and the two that hold the same elements as floats.
using Halves = Wide<uint16_t>;
using FloatPair = Vectors<Wide<float>, 2>;

// Whether the target has instructions for float16.
inline constexpr bool kNativeFloat16 = HWY_TARGET <= HWY_AVX2 || (HWY_TARGET & HWY_ALL_NEON) != 0;

// The upper 16 bits of each lane of both vectors.
template <class V>
HWY_INLINE hn::Vec<Halves> upper_halves(V low, V high) {
  const Wide<int32_t> words;
  return hn::BitCast(
      Halves(), hn::OrderedDemote2To(Wide<int16_t>(), hn::ShiftRight<16>(hn::BitCast(words, low)),
                                     hn::ShiftRight<16>(hn::BitCast(words, high))));
}

// Floats from their lower and upper 16 bits.
HWY_INLINE FloatPair from_halves(hn::Vec<Halves> lower, hn::Vec<Halves> upper) {
  return {hn::BitCast(Wide<float>(), hn::InterleaveWholeLower(Halves(), lower, upper)),
          hn::BitCast(Wide<float>(), hn::InterleaveWholeUpper(Halves(), lower, upper))};
}

struct Bfloat16 {
  static HWY_INLINE FloatPair widen(hn::Vec<Halves> bits) {
    return from_halves(hn::Zero(Halves()), bits);
  }

  static HWY_INLINE hn::Vec<Halves> narrow(const FloatPair& floats) {
    return upper_halves(rounded(floats[0]), rounded(floats[1]));
  }

 private:
  static HWY_INLINE hn::Vec<Wide<uint32_t>> rounded(hn::Vec<Wide<float>> v) {
    const Wide<uint32_t> words;
    const auto bits = hn::BitCast(words, v);
    const auto odd = hn::And(hn::ShiftRight<16>(bits), constant(words, 1));
    const auto nan = hn::BitCast(words, hn::VecFromMask(Wide<float>(), hn::IsNaN(v)));
    return hn::Or(hn::Add(hn::Add(bits, constant(words, 0x7FFF)), odd), nan);
  }
};

struct Float16 {
  static HWY_INLINE FloatPair widen(hn::Vec<Halves> bits) {
    const Wide<float> d;
    if constexpr (kNativeFloat16) {
      const auto halves = hn::BitCast(Wide<hwy::float16_t>(), bits);
      return {hn::PromoteLowerTo(d, halves), hn::PromoteUpperTo(d, halves)};
    } else {
      // Exponent and mantissa move to float32's places, under three ones that keep infinity and NaN
      // what they are. A subnormal or zero gets a leading 1, which is then subtracted, since
      // float32's own subnormals stall some processors.
      const Wide<int16_t> s;
      const auto halves = hn::BitCast(s, bits);
      const auto tiny = hn::Eq(hn::And(halves, constant(s, 0x7C00)), hn::Zero(s));
      const auto above_mantissa = hn::IfThenElseZero(tiny, constant(s, -0x80));
      const auto upper =
          hn::Sub(hn::Or(hn::ShiftRight<3>(halves), constant(s, 0x7000)), above_mantissa);
      const FloatPair moved = from_halves(hn::ShiftLeft<13>(bits), hn::BitCast(Halves(), upper));
      const FloatPair ones = Bfloat16::widen(hn::BitCast(Halves(), hn::And(upper, above_mantissa)));
      const auto rebias = constant(d, 0x1p-112F);
      return {hn::Mul(hn::Sub(moved[0], ones[0]), rebias),
              hn::Mul(hn::Sub(moved[1], ones[1]), rebias)};
    }
  }

  // Has bits set in the lanes that are neither normal nor +0.
  static HWY_INLINE hn::Vec<Wide<int16_t>> unusual(hn::Vec<Halves> bits) {
    return hn::IfThenZeroElse(is_normal(bits), hn::BitCast(Wide<int16_t>(), bits));
  }

  // For where no lane is unusual. The exponent's bias grows by 112.
  static HWY_INLINE FloatPair widen_usual(hn::Vec<Halves> bits) {
    const Wide<int16_t> s;
    const auto moved = hn::And(hn::ShiftRight<3>(hn::BitCast(s, bits)), constant(s, ~0x7000));
    const auto upper = hn::Add(moved, hn::IfThenElseZero(is_normal(bits), constant(s, 112 << 7)));
    return from_halves(hn::ShiftLeft<13>(bits), hn::BitCast(Halves(), upper));
  }

  static HWY_INLINE hn::Vec<Halves> narrow(const FloatPair& floats) {
    if constexpr (kNativeFloat16) {
      const hn::Half<Halves> half;
      const hn::Rebind<hwy::float16_t, Wide<float>> d;
      return hn::Combine(Halves(), hn::BitCast(half, hn::DemoteTo(d, floats[1])),
                         hn::BitCast(half, hn::DemoteTo(d, floats[0])));
    } else {
      const Wide<int16_t> s;
      const Wide<int32_t> words;
      // Saturating keeps the sign.
      const auto signs =
          hn::OrderedDemote2To(s, hn::BitCast(words, floats[0]), hn::BitCast(words, floats[1]));
      const auto bits = hn::OrderedDemote2To(s, magnitude(floats[0]), magnitude(floats[1]));
      return hn::BitCast(Halves(), hn::OrAnd(bits, signs, constant(s, INT16_MIN)));
    }
  }

 private:
  // The largest exponent wraps around.
  static HWY_INLINE hn::Mask<Wide<int16_t>> is_normal(hn::Vec<Halves> bits) {
    const Wide<int16_t> s;
    const auto exponent = hn::And(hn::BitCast(s, bits), constant(s, 0x7C00));
    return hn::Gt(hn::Add(exponent, constant(s, 0x0400)), constant(s, 0x0400));
  }

  // Adding a power of two 13 binades up makes the hardware round to float16's precision. The sum's
  // low half is then the rounded mantissa, and its high half an eighth of the exponent's field.
  // NaN comes out above 0x7FFF, which packing saturates.
  static HWY_INLINE hn::Vec<Wide<int32_t>> magnitude(hn::Vec<Wide<float>> v) {
    const Wide<float> d;
    const Wide<int32_t> words;
    const Wide<int16_t> s;
    const auto absolute = hn::And(hn::BitCast(words, v), constant(words, INT32_MAX));
    const auto value = smaller(hn::BitCast(d, absolute), constant(d, 0x1p16F));
    const auto binade = hn::Max(hn::And(hn::BitCast(words, value), constant(words, 0x7F800000)),
                                constant(words, 113 << 23));
    const auto sum = hn::Add(value, hn::BitCast(d, hn::Add(binade, constant(words, 13 << 23))));
    const auto factors = hn::BitCast(s, constant(words, 8 << 16 | 1));
    return hn::Sub(hn::WidenMulPairwiseAdd(words, hn::BitCast(s, sum), factors),
                   constant(words, 126 << 10));
  }
};

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
