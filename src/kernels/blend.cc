// Weighted sums of whole rows: resizing along any axis that has a long run inside it.
#include "kernels/arithmetic.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

// One output row. kSteps is the number of steps in its window, or 0 for any.
template <class A, size_t kSteps>
class RowBlend {
  using In = typename A::In;
  using Out = typename A::Out;
  using Lane = typename A::Lane;
  using D = Wide<Lane>;
  using Weights = Vectors<D, A::kWords>;

 public:
  HWY_INLINE RowBlend(const std::byte* from, size_t pitch, size_t taps, const Lane* weights,
                      Rescale rescale)
      : from_(from), pitch_(pitch), taps_(taps), weights_(weights), rescale_(rescale) {
    for (size_t step = 0; step < kSteps; ++step) held_[step] = splat(step);
  }

  HWY_INLINE void write(size_t width, std::byte* to) const {
    constexpr size_t kMany = kSteps == 0 && kIsFloat<A> ? 8 : 4;
    constexpr size_t kFew = A::kTapsPerLane;
    constexpr size_t kShort = kFew * kLanes<D>;
    size_t x = 0;
    for (; x + kMany * kLanes<D> <= width; x += kMany * kLanes<D>) {
      put(sums<kMany>(x), to + x * sizeof(Out), kShort);
    }
    for (; x < width; x += kShort) {
      // The last vector overlaps the one before it, if there is one.
      const size_t at = width < kShort ? 0 : HWY_MIN(x, width - kShort);
      put(sums<kFew>(at), to + at * sizeof(Out), width);
    }
  }

 private:
  HWY_INLINE Weights splat(size_t step) const {
    Weights words;
    for (size_t i = 0; i < A::kWords; ++i) words[i] = hn::Set(D(), weights_[step * A::kWords + i]);
    return words;
  }

  // The samples of one step. Integers come from two rows, interleaved within each 16 bytes.
  template <size_t kVectors>
  HWY_INLINE Vectors<D, kVectors> samples(size_t step, size_t x) const {
    const size_t tap = step * A::kTapsPerLane;
    const std::byte* row = from_ + tap * pitch_ + x * sizeof(In);
    Vectors<D, kVectors> all;
    if constexpr (kIsFloat<A>) {
      for (size_t i = 0; i < kVectors; ++i) all[i] = load(D(), row + i * HWY_MAX_BYTES);
    } else {
      const std::byte* next = tap + 1 < taps_ ? row + pitch_ : row;  // Its weight is 0 if absent.
      const SampleTag<A, D> words;
      const InputTag<A, D> in;
      for (size_t i = 0; i < kVectors; i += 2) {
        const auto a = widen(words, load(in, row + i / 2 * in.MaxBytes()));
        const auto b = widen(words, load(in, next + i / 2 * in.MaxBytes()));
        all[i] = hn::BitCast(D(), hn::InterleaveLower(words, a, b));
        all[i + 1] = hn::BitCast(D(), hn::InterleaveUpper(words, a, b));
      }
    }
    return all;
  }

  template <size_t kVectors>
  HWY_INLINE Vectors<D, kVectors> sums(size_t x) const {
    Vectors<D, kVectors> sums;
    if constexpr (kSteps == 0) {
      sums.fill(hn::Zero(D()));
      for (size_t step = 0; step * A::kTapsPerLane < taps_; ++step) add(step, splat(step), x, sums);
    } else {
      sums = samples<kVectors>(0, x);
      for (auto& sum : sums) sum = A::multiply(sum, held_[0]);
      for (size_t step = 1; step < kSteps; ++step) add(step, held_[step], x, sums);
    }
    for (auto& sum : sums) sum = A::template finish<kSteps != 0>(sum, rescale_);
    return sums;
  }

  template <size_t kVectors>
  HWY_INLINE void add(size_t step, const Weights& weights, size_t x,
                      Vectors<D, kVectors>& sums) const {
    const auto next = samples<kVectors>(step, x);
    for (size_t i = 0; i < kVectors; ++i) sums[i] = A::multiply_add(next[i], weights, sums[i]);
  }

  template <size_t kVectors>
  static HWY_INLINE void put(const Vectors<D, kVectors>& sums, std::byte* to, size_t room) {
    if constexpr (kIsFloat<A>) {
      for (size_t i = 0; i < kVectors; ++i) store(sums[i], D(), to + i * HWY_MAX_BYTES, room);
    } else {
      // Packing also works within each 16 bytes, and so undoes the interleaving.
      const SampleTag<A, D> words;
      Vectors<decltype(words), kVectors / 2> packed;
      for (size_t i = 0; i < kVectors / 2; ++i) {
        packed[i] = hn::ReorderDemote2To(words, sums[2 * i], sums[2 * i + 1]);
      }
      if constexpr (sizeof(Out) == 2) {
        for (size_t i = 0; i < kVectors / 2; ++i) {
          store(packed[i], words, to + i * HWY_MAX_BYTES, room);
        }
      } else if constexpr (kVectors == 4) {
        store(hn::OrderedDemote2To(Wide<Out>(), packed[0], packed[1]), Wide<Out>(), to);
      } else {
        const hn::Rebind<Out, decltype(words)> bytes;
        store(hn::DemoteTo(bytes, packed[0]), bytes, to, room);
      }
    }
  }

  const std::byte* from_;
  size_t pitch_;
  size_t taps_;
  const Lane* weights_;
  Rescale rescale_;
  std::array<Weights, kSteps> held_;
};

template <class A>
void blend(const BlendTable& table, size_t first, size_t origin, size_t width, const Rows& shared) {
  // Copies, since any store could change the originals for all that the compiler knows.
  const Rows rows = shared;
  const Rescale rescale = table.rescale;
  const BlendTable::Window* windows = table.windows + first;
  const auto* all_weights = static_cast<const typename A::Lane*>(table.weights);

  for (size_t row = 0; row < rows.count; ++row) {
    const BlendTable::Window window = windows[row];
    const std::byte* from = rows.from + (window.first - origin) * rows.from_pitch;
    std::byte* to = rows.to + row * rows.to_pitch;
    const auto* weights = all_weights + window.weights;
    const size_t taps = A::is_usual(rescale) ? window.count : 0;
    // Linear and cubic windows keep their weights in registers.
    if (taps == 2 || (taps == 1 && !kIsFloat<A>)) {
      RowBlend<A, 2 / A::kTapsPerLane>(from, rows.from_pitch, taps, weights, rescale)
          .write(width, to);
    } else if (taps == 4 || (taps == 3 && !kIsFloat<A>)) {
      RowBlend<A, 4 / A::kTapsPerLane>(from, rows.from_pitch, taps, weights, rescale)
          .write(width, to);
    } else {
      RowBlend<A, 0>(from, rows.from_pitch, window.count, weights, rescale).write(width, to);
    }
  }
}

}  // namespace

BlendKernel* blend_kernel(Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::opencv)
    return blend<Integers<Arithmetic::opencv, int16_t, uint8_t>>;
  return with_arithmetic(arithmetic, []<class A>(A) -> BlendKernel* { return blend<A>; });
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
