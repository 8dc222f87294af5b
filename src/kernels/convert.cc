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
    return {hn::ConvertTo(Wide<float>(), hn::PromoteLowerTo(words, halves(v))),
            hn::ConvertTo(Wide<float>(), hn::PromoteUpperTo(words, halves(v)))};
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
  static HWY_INLINE auto halves(hn::Vec<Stored> v) {
    if constexpr (sizeof(T) == 2) {
      return v;
    } else {
      return hn::PromoteTo(Wide<int16_t>(), v);
    }
  }

  static HWY_INLINE hn::Vec<Wide<int32_t>> rounded(hn::Vec<Wide<float>> v) {
    const Wide<float> d;
    if constexpr (std::is_signed_v<T>) v = hn::IfThenElseZero(hn::Eq(v, v), v);
    return nearest_small_int(d, clamp(v, constant(d, std::numeric_limits<T>::min()),
                                      constant(d, std::numeric_limits<T>::max())));
  }
};

template <class Format>
using StoredTag = hn::DFromV<decltype(Format::narrow(FloatPair()))>;

HWY_INLINE void store_pair(const FloatPair& floats, std::byte* to) {
  store(floats[0], Wide<float>(), to);
  store(floats[1], Wide<float>(), to + HWY_MAX_BYTES);
}

// A way of converting takes kCount elements at a time, from kFromBytes to kToBytes.
template <class Format>
struct ToFloat32 {
  static constexpr size_t kCount = kLanes<StoredTag<Format>>;
  static constexpr size_t kFromBytes = StoredTag<Format>().MaxBytes();
  static constexpr size_t kToBytes = kCount * sizeof(float);

  static HWY_INLINE void step(const std::byte* from, std::byte* to) {
    store_pair(Format::widen(load(StoredTag<Format>(), from)), to);
  }
};

template <class Format>
struct FromFloat32 {
  static constexpr size_t kCount = kLanes<StoredTag<Format>>;
  static constexpr size_t kFromBytes = kCount * sizeof(float);
  static constexpr size_t kToBytes = StoredTag<Format>().MaxBytes();

  static HWY_INLINE void step(const std::byte* from, std::byte* to) {
    const Wide<float> d;
    store(Format::narrow({load(d, from), load(d, from + kFromBytes / 2)}), StoredTag<Format>(), to);
  }
};

// One vector of DFrom becomes one of DTo, which has as many lanes.
template <class DFrom, class DTo, hn::Vec<DTo> (*kMap)(DTo, hn::Vec<DFrom>)>
struct LaneByLane {
  static constexpr size_t kCount = kLanes<DFrom>;
  static constexpr size_t kFromBytes = DFrom().MaxBytes();
  static constexpr size_t kToBytes = DTo().MaxBytes();

  static HWY_INLINE void step(const std::byte* from, std::byte* to) {
    store(kMap(DTo(), load(DFrom(), from)), DTo(), to);
  }
};

template <class Way>
HWY_NOINLINE void take_steps(const std::byte* from, size_t steps, std::byte* to) {
  for (; steps > 0; --steps, from += Way::kFromBytes, to += Way::kToBytes) Way::step(from, to);
}

template <class Way>
void convert(const std::byte* from, size_t count, std::byte* to) {
  const size_t steps = count / Way::kCount;
  take_steps<Way>(from, steps, to);
  if (count % Way::kCount == 0) return;
  std::array<std::byte, Way::kToBytes> spare;
  take_steps<Way>(from + steps * Way::kFromBytes, 1, spare.data());
  hwy::CopyBytes(spare.data(), to + steps * Way::kToBytes,
                 count % Way::kCount * (Way::kToBytes / Way::kCount));
}

// Takes the short way up to the first unusual value. Choosing anew for each vector would be
// unpredictable on data with many small values.
void widen_float16(const std::byte* from, size_t count, std::byte* to) {
  constexpr size_t kCount = 2 * kLanes<Halves>;
  for (; !kNativeFloat16 && count >= kCount; count -= kCount) {
    const auto low = load(Halves(), from);
    const auto high = load(Halves(), from + HWY_MAX_BYTES);
    if (!hn::AllBits0(Wide<int16_t>(), hn::Or(Float16::unusual(low), Float16::unusual(high))))
      break;
    store_pair(Float16::widen_usual(low), to);
    store_pair(Float16::widen_usual(high), to + kCount / 2 * sizeof(float));
    from += kCount * sizeof(uint16_t);
    to += kCount * sizeof(float);
  }
  convert<ToFloat32<Float16>>(from, count, to);
}

HWY_INLINE hn::Vec<Wide<uint8_t>> top_bit_flipped(Wide<uint8_t> d, hn::Vec<Wide<uint8_t>> v) {
  return hn::Xor(v, constant(d, 0x80));
}

template <class DFrom>
HWY_INLINE hn::Vec<Wide<double>> widened(Wide<double> d, hn::Vec<DFrom> v) {
  if constexpr (sizeof(hn::TFromD<DFrom>) == 8) {
    return hn::ConvertTo(d, v);
  } else {
    return hn::PromoteTo(d, v);
  }
}

template <class DTo>
HWY_INLINE hn::Vec<DTo> narrowed(DTo stored, hn::Vec<Wide<double>> v) {
  using T = hn::TFromD<DTo>;
  const Wide<double> d;
  if constexpr (std::is_integral_v<T> && HWY_TARGET > HWY_AVX3 && !(HWY_TARGET & HWY_ALL_NEON)) {
    // These targets convert to wide integers slowly. Adding a large number is quick, if it serves.
    const auto magic = constant(d, 0x1.8p52);
    const auto high = constant(d, sizeof(T) == 8 ? 0x1p51 : double{INT32_MAX});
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

struct Conversion {
  Type stored;
  Type working;
  ConvertKernel* widen;
  ConvertKernel* narrow;
};

template <class Format>
constexpr Conversion with_float32(Type type) {
  return {type, Type::float32, convert<ToFloat32<Format>>, convert<FromFloat32<Format>>};
}

template <typename T>
constexpr Conversion with_float64() {
  using Stored = hn::Rebind<T, Wide<double>>;
  return {type_of<T>(), Type::float64, convert<LaneByLane<Stored, Wide<double>, widened<Stored>>>,
          convert<LaneByLane<Wide<double>, Stored, narrowed<Stored>>>};
}

constexpr auto kFlipTopBit = convert<LaneByLane<Wide<uint8_t>, Wide<uint8_t>, top_bit_flipped>>;

constexpr std::array kConversions = {
    Conversion{Type::int8, Type::uint8, kFlipTopBit, kFlipTopBit},
    Conversion{Type::float16, Type::float32, widen_float16, convert<FromFloat32<Float16>>},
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
