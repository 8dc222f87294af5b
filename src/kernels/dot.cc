// Weighted sums with taps in lanes: shrinking along a planar row, and grid_sample, whose rows are
// its channels.
#include "kernels/arithmetic.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

template <size_t kPieceLanes>
struct Dot {
  static constexpr size_t kRows = 3;

  // The sums of kVectors vectors of pieces. Each level adds neighbouring lanes, so that one vector
  // holds twice as many outputs:  a0 a1 b0 b1, c0 c1 d0 d1  ->  a b c d.
  template <class A, size_t kSteps, size_t kCount, size_t kVectors, class D>
  static HWY_INLINE Vectors<D, kCount> sums(D d, const DotTable& table, const Rows& rows,
                                            const uint32_t* offsets,
                                            const typename A::Lane* weights) {
    constexpr size_t kStepWords = A::kWords * kLanes<D>;
    const size_t steps = kSteps > 0 ? kSteps : table.steps;
    Vectors<D, kCount> all;
    if constexpr (kVectors > 1) {
      constexpr size_t kHalf = kVectors / 2;
      const auto low = sums<A, kSteps, kCount, kHalf>(d, table, rows, offsets, weights);
      const auto high =
          sums<A, kSteps, kCount, kHalf>(d, table, rows, offsets + kHalf * kLanes<D> / kPieceLanes,
                                         weights + kHalf * steps * kStepWords);
      for (size_t row = 0; row < kCount; ++row) {
        all[row] =
            hn::Add(hn::ConcatEven(d, high[row], low[row]), hn::ConcatOdd(d, high[row], low[row]));
      }
    } else {
      auto words = load_weights<A>(d, weights);
      for (size_t row = 0; row < kCount; ++row) {
        all[row] = A::multiply(pieces<A>(d, rows.from + row * rows.from_pitch, offsets), words);
      }
      for (size_t step = 1; step < steps; ++step) {
        const std::byte* from = rows.from + table.step_offsets[step];
        words = load_weights<A>(d, weights + step * kStepWords);
        for (size_t row = 0; row < kCount; ++row) {
          const auto next = pieces<A>(d, from + row * rows.from_pitch, offsets);
          all[row] = A::multiply_add(next, words, all[row]);
        }
      }
    }
    return all;
  }

  template <class A, class D>
  static HWY_INLINE hn::Vec<D> pieces(D d, const std::byte* from, const uint32_t* offsets) {
    constexpr size_t kBytes = kPieceLanes * A::kTapsPerLane * sizeof(typename A::In);
    const auto stored = load_pieces<kBytes>(InputTag<A, D>(), from, offsets);
    return hn::BitCast(d, widen(SampleTag<A, D>(), stored));
  }

  template <class A, size_t kSteps, size_t kCount>
  static HWY_NOINLINE bool run(const DotTable& shared_table, const Rows& shared_rows) {
    using Lane = typename A::Lane;
    using D = Wide<Lane>;
    const D d;
    DotTable table = shared_table;
    const Rows rows = shared_rows;
    std::array<uint32_t, kSteps> held_offsets;
    if constexpr (kSteps > 0) {
      for (size_t step = 0; step < kSteps; ++step) held_offsets[step] = table.step_offsets[step];
      table.step_offsets = held_offsets.data();
    }
    const size_t group_words =
        kPieceLanes * (kSteps > 0 ? kSteps : table.steps) * A::kWords * kLanes<D>;
    const auto* weights = static_cast<const Lane*>(table.weights);

    NanWatch<D> watch;
    for (size_t x = 0; x < table.outputs; x += kLanes<D>, weights += group_words) {
      auto all = sums<A, kSteps, kCount, kPieceLanes>(d, table, rows, table.offsets + x, weights);
      for (auto& sum : all) {
        // Adding 0 turns the -0 of negative samples under zero weights into 0.
        sum = A::template finish<kSteps != 0>(hn::Add(sum, hn::Zero(d)), table.rescale);
      }
      watch.see(all);
      store_rows<A>(d, all, rows.to + x * sizeof(typename A::Out), rows.to_pitch,
                    table.outputs - x);
    }
    return watch.saw_nan();
  }
};

template <class A, size_t kPieceLanes>
DotKernel* choose(size_t steps, Rescale rescale) {
  using Filter = Dot<kPieceLanes>;
  // Unrolled for plain shrinking, and for grid_sample in two and three dimensions.
  if constexpr (std::is_same_v<typename A::Lane, float> && kPieceLanes <= 4) {
    if (steps == 2) return filter_rows<Filter, A, 2>;
    if (steps == 4) return filter_rows<Filter, A, 4>;
  }
  if constexpr (sizeof(typename A::Lane) == 4 && kPieceLanes <= 4) {
    if (steps == 1 && A::is_usual(rescale)) return filter_rows<Filter, A, 1>;
  }
  return filter_rows<Filter, A, 0>;
}

}  // namespace

DotKernel* dot_kernel(Arithmetic arithmetic, size_t piece_lanes, size_t steps, Rescale rescale) {
  return with_arithmetic(arithmetic, [&]<class A>(A) {
    constexpr size_t kAll = kLanes<Wide<typename A::Lane>>;
    if (piece_lanes == 2) return choose<A, 2>(steps, rescale);
    if (piece_lanes == 4) return choose<A, HWY_MIN(4, kAll)>(steps, rescale);
    return choose<A, kAll>(steps, rescale);
  });
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
