// Rows to and from the float types that the filters work in, so that those need no other types.
// Integers are rounded to nearest with ties to even, and saturate; NaN becomes 0.
#include <limits>

#include "kernels/half_floats.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

template <typename T>
struct SmallInteger {
  using Stored = hn::Rebind<T, Halves>;

  static HWY_INLINE FloatPair widen(hn::Vec<Stored> v) {
    const Wide<int32_t> words;
    const hn::Half<Stored> half;
    return {hn::ConvertTo(Wide<float>(), hn::PromoteTo(words, hn::LowerHalf(half, v))),
            hn::ConvertTo(Wide<float>(), hn::PromoteTo(words, hn::UpperHalf(half, v)))};
  }

  static HWY_INLINE hn::Vec<Stored> narrow(const FloatPair& floats) {
    const Wide<std::conditional_t<sizeof(T) == 2, T, int16_t>> packed;
    const auto both = hn::OrderedDemote2To(packed, rounded(floats[0]), rounded(floats[1]));
    if constexpr (sizeof(T) == 2) {
      return both;
    } else {
      return hn::DemoteTo(Stored(), both);
    }
  }

 private:
  static HWY_INLINE hn::Vec<Wide<int32_t>> rounded(hn::Vec<Wide<float>> v) {
    const Wide<float> d;
    if constexpr (std::is_signed_v<T>) v = hn::IfThenElseZero(hn::Eq(v, v), v);
    return nearest_small_int(d, clamp(v, hn::Set(d, std::numeric_limits<T>::min()),
                                      hn::Set(d, std::numeric_limits<T>::max())));
  }
};

template <class Format>
using StoredTag = hn::DFromV<decltype(Format::narrow(FloatPair()))>;

template <class Format>
void to_float32(const std::byte* from, size_t count, std::byte* to) {
  const StoredTag<Format> stored;
  const Wide<float> d;
  for (size_t x = 0; x < count; x += 2 * kLanes<Wide<float>>) {
    const FloatPair floats = Format::widen(load(stored, from));
    store(floats[0], d, to, count - x);
    if (count - x <= d.MaxLanes()) break;
    store(floats[1], d, to + d.MaxBytes(), count - x - d.MaxLanes());
    from += stored.MaxBytes();
    to += 2 * d.MaxBytes();
  }
}

template <class Format>
void from_float32(const std::byte* from, size_t count, std::byte* to) {
  const StoredTag<Format> stored;
  const Wide<float> d;
  for (size_t x = 0; x < count; x += stored.MaxLanes()) {
    store(Format::narrow({load(d, from), load(d, from + d.MaxBytes())}), stored, to, count - x);
    from += 2 * d.MaxBytes();
    to += stored.MaxBytes();
  }
}

void flip_top_bit(const std::byte* from, size_t count, std::byte* to) {
  const Wide<uint8_t> d;
  for (size_t x = 0; x < count; x += d.MaxLanes()) {
    store(hn::Xor(load(d, from + x), hn::Set(d, 0x80)), d, to + x, count - x);
  }
}

template <typename T>
void to_float64(const std::byte* from, size_t count, std::byte* to) {
  const Wide<double> d;
  for (size_t x = 0; x < count; x += d.MaxLanes()) {
    const auto v = load(hn::Rebind<T, Wide<double>>(), from + x * sizeof(T));
    if constexpr (sizeof(T) == 8) {
      store(hn::ConvertTo(d, v), d, to + x * sizeof(double), count - x);
    } else {
      store(hn::PromoteTo(d, v), d, to + x * sizeof(double), count - x);
    }
  }
}

template <class DTo>
HWY_INLINE hn::Vec<DTo> narrowed(DTo stored, hn::Vec<Wide<double>> v) {
  using T = hn::TFromD<DTo>;
  const Wide<double> d;
  if constexpr (std::is_integral_v<T> && HWY_TARGET > HWY_AVX3 && !(HWY_TARGET & HWY_ALL_NEON)) {
    // These targets convert to wide integers slowly. Adding a large number is quick, if it serves.
    const auto magic = hn::Set(d, 0x1.8p52);
    const auto high = hn::Set(d, sizeof(T) == 8 ? 0x1p51 : double{INT32_MAX});
    const auto small = clamp(v, std::is_signed_v<T> ? hn::Neg(high) : hn::Zero(d), high);
    if (HWY_LIKELY(hn::AllTrue(d, hn::Eq(small, v)))) {
      const Wide<uint64_t> words;
      const auto whole = hn::Sub(hn::BitCast(words, hn::Add(v, magic)), hn::BitCast(words, magic));
      if constexpr (sizeof(T) == 8) {
        return hn::BitCast(stored, whole);
      } else {
        return hn::BitCast(stored, hn::TruncateTo(hn::RebindToUnsigned<DTo>(), whole));
      }
    }
  }
  if constexpr (std::is_integral_v<T>) v = hn::IfThenElseZero(hn::Eq(v, v), hn::Round(v));
  if constexpr (sizeof(T) == 8) {
    return hn::ConvertTo(stored, v);
  } else {
    return hn::DemoteTo(stored, v);
  }
}

template <typename T>
void from_float64(const std::byte* from, size_t count, std::byte* to) {
  const Wide<double> d;
  const hn::Rebind<T, Wide<double>> stored;
  for (size_t x = 0; x < count; x += d.MaxLanes()) {
    store(narrowed(stored, load(d, from + x * sizeof(double))), stored, to + x * sizeof(T), count - x);
  }
}

struct Conversion {
  Type stored;
  Type working;
  ConvertKernel* widen;
  ConvertKernel* narrow;
};

template <class Format>
constexpr Conversion with_float32(Type type) {
  return {type, Type::float32, to_float32<Format>, from_float32<Format>};
}

template <typename T>
constexpr Conversion with_float64() {
  return {type_of<T>(), Type::float64, to_float64<T>, from_float64<T>};
}

constexpr std::array kConversions = {
    Conversion{Type::int8, Type::uint8, flip_top_bit, flip_top_bit},
    with_float32<Float16>(Type::float16),
    with_float32<Bfloat16>(Type::bfloat16),
    with_float32<SmallInteger<int8_t>>(Type::int8),
    with_float32<SmallInteger<uint8_t>>(Type::uint8),
    with_float32<SmallInteger<int16_t>>(Type::int16),
    with_float32<SmallInteger<uint16_t>>(Type::uint16),
    with_float64<float>(),
    with_float64<int32_t>(),
    with_float64<uint32_t>(),
    with_float64<int64_t>(),
    with_float64<uint64_t>(),
};

}  // namespace

ConvertKernel* convert_kernel(Type from, Type to) {
  for (const Conversion& conversion : kConversions) {
    if (conversion.stored == from && conversion.working == to) return conversion.widen;
    if (conversion.stored == to && conversion.working == from) return conversion.narrow;
  }
  return nullptr;
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
