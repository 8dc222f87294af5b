// One struct for each Arithmetic, so that a filtering kernel is written once for all of them.
// Sums live in vectors of `Lane`; a step multiplies kTapsPerLane samples by kWords words of
// weights.
#pragma once

#include <limits>
#include <type_traits>

#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {

// Tables pad their windows with zero weights, which would turn an infinity or NaN next to a window
// into NaN. That is rare, so kernels look for NaN in their results and then redo the rows with
// kSkipZeros, which gives the same bits everywhere else.
template <typename T, bool kSkipZeros = false>
struct Floats {
  using In = T;
  using Out = T;
  using Lane = T;
  using Careful = Floats<T, true>;
  static constexpr size_t kTapsPerLane = 1;
  static constexpr size_t kWords = 1;

  template <class V>
  static HWY_INLINE V multiply(V samples, const std::array<V, kWords>& weights) {
    return hn::Mul(wanted(samples, weights[0]), weights[0]);
  }

  template <class V>
  static HWY_INLINE V multiply_add(V samples, const std::array<V, kWords>& weights, V sum) {
    return hn::MulAdd(wanted(samples, weights[0]), weights[0], sum);
  }

  static constexpr bool is_usual(Rescale) { return true; }

  template <bool kUsual, class V>
  static HWY_INLINE V finish(V sum, Rescale) {
    if constexpr (!kSkipZeros) return sum;
    // One NaN for all, or its bits could be those of whatever lay past the end of a row.
    const auto nan = hn::Set(hn::DFromV<V>(), std::numeric_limits<T>::quiet_NaN());
    return hn::IfThenElse(hn::IsNaN(sum), nan, sum);
  }

 private:
  template <class V>
  static HWY_INLINE V wanted(V samples, V weights) {
    if constexpr (!kSkipZeros) return samples;
    return hn::IfThenZeroElse(hn::Eq(weights, hn::Zero(hn::DFromV<V>())), samples);
  }
};

template <Arithmetic kArithmetic, typename From, typename To>
struct Integers {
  using In = From;
  using Out = To;
  using Lane = int32_t;
  using Careful = Integers;
  static constexpr size_t kTapsPerLane = 2;
  static constexpr size_t kWords = kArithmetic >= Arithmetic::pillow ? 2 : 1;

  template <class V>
  static HWY_INLINE V multiply(V samples, const std::array<V, kWords>& weights) {
    if constexpr (kArithmetic == Arithmetic::pillow) {
      return hn::Add(hn::ShiftLeft<kPillowSplit>(dot(samples, weights[0])),
                     dot(samples, weights[1]));
    } else if constexpr (kArithmetic == Arithmetic::opencv) {
      return hn::Add(hn::ShiftRight<16>(dot(samples, weights[0])),
                     hn::ShiftRight<16>(dot(samples, weights[1])));
    } else {
      return dot(samples, weights[0]);
    }
  }

  template <class V>
  static HWY_INLINE V multiply_add(V samples, const std::array<V, kWords>& weights, V sum) {
    return hn::Add(sum, multiply(samples, weights));
  }

  static constexpr bool is_usual(Rescale rescale) { return rescale.shift == kUsualShift; }

  template <bool kUsual, class V>
  static HWY_INLINE V finish(V sum, Rescale rescale) {
    sum = hn::Add(sum, hn::Set(hn::DFromV<V>(), rescale.bias));
    if constexpr (kUsual || kWords == 2) return hn::ShiftRight<kUsualShift>(sum);
    return hn::ShiftRightSame(sum, rescale.shift);
  }

 private:
  static constexpr int kUsualShift =
      kArithmetic == Arithmetic::pillow ? kPillowBits
      : kArithmetic == Arithmetic::opencv
          ? 2
          : kUsualWeightBits + kUsualFractionBits * (int{sizeof(In)} - int{sizeof(Out)});

  template <class V>
  static HWY_INLINE V dot(V samples, V weights) {
    const hn::DFromV<V> d;
    const hn::Repartition<int16_t, decltype(d)> pairs;
    return hn::WidenMulPairwiseAdd(d, hn::BitCast(pairs, samples), hn::BitCast(pairs, weights));
  }
};

template <class A>
inline constexpr bool kIsFloat = std::is_floating_point_v<typename A::Lane>;

template <class A>
inline constexpr bool kMayRedo = !std::is_same_v<A, typename A::Careful>;

// The lanes of `d` as A multiplies them, and the same samples as they lie in memory.
template <class A, class D>
using SampleTag = std::conditional_t<kIsFloat<A>, D, hn::Repartition<int16_t, D>>;
template <class A, class D>
using InputTag = hn::Rebind<typename A::In, SampleTag<A, D>>;

template <class DTo, class V>
HWY_INLINE hn::Vec<DTo> widen(DTo d, V v) {
  if constexpr (std::is_same_v<hn::TFromV<V>, hn::TFromD<DTo>>) {
    return v;
  } else {
    return hn::PromoteTo(d, v);
  }
}

template <class A, class D>
HWY_INLINE Vectors<D, A::kWords> load_weights(D d, const typename A::Lane* weights) {
  Vectors<D, A::kWords> words;
  for (size_t i = 0; i < A::kWords; ++i) words[i] = load(d, weights + i * kLanes<D>);
  return words;
}

// Stores vectors of sums as results, and tells whether any was NaN for one addition each.
template <class A, class D>
class Results {
 public:
  static constexpr size_t kBytes = kLanes<D> * sizeof(typename A::Out);

  HWY_INLINE explicit Results(Rescale rescale) : rescale_(rescale), total_(hn::Zero(D())) {}

  template <bool kUsual>
  HWY_INLINE void put(hn::Vec<D> sum, std::byte* to) {
    sum = A::template finish<kUsual>(sum, rescale_);
    if constexpr (kIsFloat<A>) {
      total_ = hn::Add(total_, sum);
      store(sum, D(), to);
    } else {
      const hn::Rebind<typename A::Out, D> out;
      store(hn::DemoteTo(out, sum), out, to);
    }
  }

  HWY_INLINE bool saw_nan() const { return !hn::AllTrue(D(), hn::Eq(total_, total_)); }

 private:
  Rescale rescale_;
  hn::Vec<D> total_;
};

// Calls choose(A()) with the struct for `arithmetic`, which is not Arithmetic::opencv.
template <class Choose>
auto with_arithmetic(Arithmetic arithmetic, const Choose& choose) {
  using enum Arithmetic;
  if (arithmetic == f32) return choose(Floats<float>());
  if (arithmetic == f64) return choose(Floats<double>());
  if (arithmetic == u8_to_u8) return choose(Integers<u8_to_u8, uint8_t, uint8_t>());
  if (arithmetic == u8_to_i16) return choose(Integers<u8_to_i16, uint8_t, int16_t>());
  if (arithmetic == i16_to_i16) return choose(Integers<i16_to_i16, int16_t, int16_t>());
  if (arithmetic == i16_to_u8) return choose(Integers<i16_to_u8, int16_t, uint8_t>());
  return choose(Integers<pillow, uint8_t, uint8_t>());
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
