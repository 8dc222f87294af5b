// Filtering along a row with outputs in lanes: enlarging, and any scale on interleaved channels.
#include "kernels/arithmetic.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

template <size_t kVectorBytes>
struct Lookup {
  static constexpr size_t kRows = 4;

  template <class A, class D>
  static HWY_INLINE hn::Vec<D> samples(D d, const std::byte* from, hn::Vec<D> shuffle) {
    if constexpr (kVectorBytes == kBlockBytes) {
      const Block<uint8_t> bytes;  // Shuffling in zeros widens uint8 for free.
      return hn::BitCast(d, shuffle_bytes(load(bytes, from), hn::BitCast(bytes, shuffle)));
    } else {
      const SampleTag<A, D> ds;
      const auto indices = hn::BitCast(hn::RebindToUnsigned<decltype(ds)>(), shuffle);
      const auto window = widen(ds, load(InputTag<A, D>(), from));
      return hn::BitCast(d, hn::TableLookupLanes(window, hn::IndicesFromVec(ds, indices)));
    }
  }

  template <class A, size_t kSteps, size_t kCount>
  static HWY_NOINLINE bool run(const LookupTable& shared_table, const Rows& shared_rows) {
    using Lane = typename A::Lane;
    using D = hn::FixedTag<Lane, kVectorBytes / sizeof(Lane)>;
    constexpr size_t kStepWords = A::kWords * kLanes<D>;
    const D d;
    const LookupTable table = shared_table;
    const Rows rows = shared_rows;
    const size_t steps = kSteps > 0 ? kSteps : table.steps;
    const auto* weights = static_cast<const Lane*>(table.weights);
    const auto* shuffles = static_cast<const Lane*>(table.shuffles);
    const LookupTable::Block* end = table.blocks + table.block_count;

    NanWatch<D> watch;
    for (const auto* block = table.blocks; block != end; ++block, shuffles += kLanes<D>) {
      const auto shuffle = load(d, shuffles);
      const std::byte* from = rows.from + block->from;
      Vectors<D, kCount> sums;
      auto words = load_weights<A>(d, weights);
      weights += kStepWords;
      for (size_t row = 0; row < kCount; ++row) {
        sums[row] = A::multiply(samples<A>(d, from + row * rows.from_pitch, shuffle), words);
      }
      for (size_t step = 1; step < steps; ++step, weights += kStepWords) {
        from += table.step_bytes;
        words = load_weights<A>(d, weights);
        for (size_t row = 0; row < kCount; ++row) {
          const auto next = samples<A>(d, from + row * rows.from_pitch, shuffle);
          sums[row] = A::multiply_add(next, words, sums[row]);
        }
      }
      for (auto& sum : sums) sum = A::template finish<kSteps != 0>(sum, table.rescale);
      watch.see(sums);
      store_rows<A>(d, sums, rows.to + block->to * sizeof(typename A::Out), rows.to_pitch,
                    table.outputs - block->to);
    }
    return watch.saw_nan();
  }
};

template <class Filter>
LookupKernel* choose(Arithmetic arithmetic, size_t steps, Rescale rescale) {
  return with_arithmetic(arithmetic, [&]<class A>(A) -> LookupKernel* {
    if constexpr (sizeof(typename A::Lane) == 4) {
      const size_t taps = A::is_usual(rescale) ? steps * A::kTapsPerLane : 0;
      if (taps == 2) return filter_rows<Filter, A, 2 / A::kTapsPerLane>;
      if (taps == 4) return filter_rows<Filter, A, 4 / A::kTapsPerLane>;
    }
    return filter_rows<Filter, A, 0>;
  });
}

}  // namespace

LookupKernel* lookup_kernel(Arithmetic arithmetic, size_t vector_bytes, size_t steps,
                            Rescale rescale) {
  if (vector_bytes == kBlockBytes) return choose<Lookup<kBlockBytes>>(arithmetic, steps, rescale);
  return choose<Lookup<HWY_MAX_BYTES>>(arithmetic, steps, rescale);
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
