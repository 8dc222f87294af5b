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

  // `width` is at least a vector of samples.
  HWY_INLINE void write(size_t width, std::byte* to) const {
    // A long window needs several sums under way, and wasm has registers for only so many.
    constexpr size_t kFloatSums = HWY_TARGET == HWY_WASM ? 6 : 8;
    constexpr size_t kMany = !kIsFloat<A> ? 4 : kSteps == 0 ? kFloatSums : 8 / kSteps;
    constexpr size_t kFew = A::kTapsPerLane;
    if (width >= kMany * kLanes<D>) {
      write_by<kMany>(width, to);
    } else {
      write_by<kFew>(width, to);
    }
  }

 private:
  // The last vectors overlap those before them.
  template <size_t kVectors>
  HWY_INLINE void write_by(size_t width, std::byte* to) const {
    constexpr size_t kStride = kVectors * kLanes<D>;
    const size_t last = width - kStride;
    TENSORWARP_ROLLED
    for (size_t next = 0; next < width; next += kStride) {
      const size_t x = HWY_MIN(next, last);
      put(sums<kVectors>(x), to + x * sizeof(Out));
    }
  }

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
      TENSORWARP_ROLLED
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
  static HWY_INLINE void put(const Vectors<D, kVectors>& sums, std::byte* to) {
    if constexpr (kIsFloat<A>) {
      for (size_t i = 0; i < kVectors; ++i) store(sums[i], D(), to + i * HWY_MAX_BYTES);
    } else {
      // Packing also works within each 16 bytes, and so undoes the interleaving.
      const SampleTag<A, D> words;
      Vectors<decltype(words), kVectors / 2> packed;
      for (size_t i = 0; i < kVectors / 2; ++i) {
        packed[i] = hn::ReorderDemote2To(words, sums[2 * i], sums[2 * i + 1]);
      }
      if constexpr (sizeof(Out) == 2) {
        for (size_t i = 0; i < kVectors / 2; ++i) {
          store(packed[i], words, to + i * HWY_MAX_BYTES);
        }
      } else if constexpr (kVectors == 4) {
        store(hn::OrderedDemote2To(Wide<Out>(), packed[0], packed[1]), Wide<Out>(), to);
      } else {
        const hn::Rebind<Out, decltype(words)> bytes;
        store(hn::DemoteTo(bytes, packed[0]), bytes, to);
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

// Two output rows whose long windows overlap, and so share most of their loads.
template <typename T>
class RowPair {
  using D = Wide<T>;
  static constexpr size_t kVectors = 4;
  using Sums = Vectors<D, kVectors>;

 public:
  static constexpr size_t kNarrowest = kVectors * kLanes<D>;

  static bool suits(BlendTable::Window a, BlendTable::Window b) {
    return a.count > 4 && b.count > 4 && a.first <= b.first && b.first < a.first + a.count &&
           a.first + a.count <= b.first + b.count;
  }

  // rows.from is the first row of window `a`.
  static HWY_NOINLINE void write(const BlendTable::Window* windows, const T* weights, size_t width,
                                 const Rows& shared) {
    const Rows rows = own(shared);
    const T* a_weights = weights + windows[0].weights;
    const T* b_weights = weights + windows[1].weights;
    const T* b_starts = a_weights + (windows[1].first - windows[0].first);
    const T* a_end = a_weights + windows[0].count;
    const T* b_end = b_weights + windows[1].count;
    for (size_t next = 0; next < width; next += kNarrowest) {
      const size_t x = HWY_MIN(next, width - kNarrowest) * sizeof(T);
      const std::byte* from = rows.from + x;
      const T* a = a_weights;
      const T* b = b_weights;
      std::array<Sums, 2> sums;
      for (Sums& row : sums) row.fill(hn::Zero(D()));
      TENSORWARP_ROLLED
      for (; a < b_starts; from += rows.from_pitch) add(samples(from), *a++, sums[0]);
      TENSORWARP_ROLLED
      for (; a < a_end; from += rows.from_pitch) {
        const Sums both = samples(from);
        add(both, *a++, sums[0]);
        add(both, *b++, sums[1]);
      }
      put(sums[0], rows.to + x);
      TENSORWARP_ROLLED
      for (; b < b_end; from += rows.from_pitch) add(samples(from), *b++, sums[1]);
      put(sums[1], rows.to + rows.to_pitch + x);
    }
  }

 private:
  static HWY_INLINE Sums samples(const std::byte* from) {
    Sums all;
    for (size_t i = 0; i < kVectors; ++i) all[i] = load(D(), from + i * HWY_MAX_BYTES);
    return all;
  }

  static HWY_INLINE void add(const Sums& samples, T weight, Sums& sums) {
    for (size_t i = 0; i < kVectors; ++i)
      sums[i] = hn::MulAdd(samples[i], hn::Set(D(), weight), sums[i]);
  }

  static HWY_INLINE void put(const Sums& sums, std::byte* to) {
    for (size_t i = 0; i < kVectors; ++i) store(sums[i], D(), to + i * HWY_MAX_BYTES);
  }
};

template <class A>
HWY_NOINLINE void blend_wide(const BlendTable& table, size_t first, size_t origin, size_t width,
                             const Rows& shared) {
  const Rows rows = own(shared);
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

template <class A>
void blend_in_pairs(const BlendTable& table, size_t first, size_t origin, size_t width, Rows rows) {
  using Pair = RowPair<typename A::Lane>;
  for (size_t done = 0; rows.count > 0;
       first += done, rows.to += done * rows.to_pitch, rows.count -= done) {
    const BlendTable::Window* windows = table.windows + first;
    done = rows.count > 1 && Pair::suits(windows[0], windows[1]) ? 2 : 1;
    if (done == 1) {
      blend_wide<A>(table, first, origin, width,
                    {rows.from, rows.from_pitch, rows.to, rows.to_pitch, 1});
    } else {
      const std::byte* from = rows.from + (windows->first - origin) * rows.from_pitch;
      Pair::write(windows, static_cast<const typename A::Lane*>(table.weights), width,
                  {from, rows.from_pitch, rows.to, rows.to_pitch, 2});
    }
  }
}

// Rows narrower than a vector go through a buffer.
template <class A>
void blend(const BlendTable& table, size_t first, size_t origin, size_t width, const Rows& rows) {
  constexpr size_t kNarrowest = A::kTapsPerLane * kLanes<Wide<typename A::Lane>>;
  if constexpr (kIsFloat<A>) {
    if (table.windows[first + rows.count / 2].count > 4 &&
        width >= RowPair<typename A::Lane>::kNarrowest) {
      return blend_in_pairs<A>(table, first, origin, width, rows);
    }
  }
  if (width >= kNarrowest) return blend_wide<A>(table, first, origin, width, rows);
  constexpr size_t kRows = 64;
  std::array<std::byte, kRows * HWY_MAX_BYTES> spare;
  for (size_t done = 0; done < rows.count; done += kRows) {
    const size_t count = HWY_MIN(kRows, rows.count - done);
    blend_wide<A>(table, first + done, origin, kNarrowest,
                  {rows.from, rows.from_pitch, spare.data(), HWY_MAX_BYTES, count});
    repeat_runs({spare.data(), HWY_MAX_BYTES, rows.to + done * rows.to_pitch, rows.to_pitch, count},
                width * sizeof(typename A::Out), 1);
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
