// Filtering along a row with outputs in lanes: enlarging, and any scale on interleaved channels.
#include <utility>

#include "kernels/arithmetic.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

// How a block gets its samples into their lanes.
template <size_t kVectorBytes, bool kShuffles>
struct Lanes {
  static constexpr bool kShuffled = kShuffles;
  template <class A>
  using Tag = hn::FixedTag<typename A::Lane, kVectorBytes / sizeof(typename A::Lane)>;

  template <class D>
  static HWY_INLINE hn::Vec<D> shuffle_of(D d, const LookupTable& table, size_t block) {
    if constexpr (!kShuffles) return hn::Zero(d);
    return load(d, static_cast<const std::byte*>(table.shuffles) + block * kVectorBytes);
  }

  template <class A, class D>
  static HWY_INLINE hn::Vec<D> samples(D d, const std::byte* from, hn::Vec<D> shuffle) {
    if constexpr (!kShuffles) {
      return load(d, from);
    } else if constexpr (kVectorBytes == kBlockBytes) {
      const Block<uint8_t> bytes;  // Shuffling in zeros widens uint8 for free.
      return hn::BitCast(d, shuffle_bytes(load(bytes, from), hn::BitCast(bytes, shuffle)));
    } else {
      const SampleTag<A, D> ds;
      const auto indices = hn::BitCast(hn::RebindToUnsigned<decltype(ds)>(), shuffle);
      const auto window = widen(ds, load(InputTag<A, D>(), from));
      return hn::BitCast(d, hn::TableLookupLanes(window, hn::IndicesFromVec(ds, indices)));
    }
  }
};

// One block of a window too long for registers, in kRows rows that share the loads of its weights.
template <class L, class A, size_t kRows, class D>
HWY_INLINE void long_window(D d, const LookupTable& table, hn::Vec<D> shuffle,
                            const typename A::Lane* weights, const Rows& rows,
                            Results<A, D>& results) {
  Vectors<D, kRows> sums;
  sums.fill(hn::Zero(d));
  const std::byte* from = rows.from;
  TENSORWARP_ROLLED
  for (size_t left = table.steps; left > 0; --left) {
    const auto words = load_weights<A>(d, weights);
    for (size_t row = 0; row < kRows; ++row) {
      const auto next = L::template samples<A>(d, from + row * rows.from_pitch, shuffle);
      sums[row] = A::multiply_add(next, words, sums[row]);
    }
    from += table.step_bytes;
    weights += A::kWords * kLanes<D>;
  }
  for (size_t row = 0; row < kRows; ++row) {
    results.template put<false>(sums[row], rows.to + row * rows.to_pitch);
  }
}

// One block whose weights are in registers, in every row.
template <class A, class D, size_t kSteps>
HWY_INLINE void short_window(const std::array<Vectors<D, A::kWords>, kSteps>& weights,
                             size_t step_bytes, Rows rows, Results<A, D>& results,
                             const auto& samples) {
  TENSORWARP_ROLLED
  for (; rows.count > 0; rows.advance(1)) {
    auto sum = A::multiply(samples(rows.from), weights[0]);
    for (size_t step = 1; step < kSteps; ++step) {
      sum = A::multiply_add(samples(rows.from + step * step_bytes), weights[step], sum);
    }
    results.template put<true>(sum, rows.to);
  }
}

// Calls run(samples) with a constant shuffle, if `pattern` has one.
template <class D, size_t... kPatterns>
HWY_INLINE bool with_pattern(D d, uint32_t pattern, const auto& run,
                             std::index_sequence<kPatterns...>) {
  const auto with = [&]<size_t kPattern>() HWY_ATTR {
    run([d](const std::byte* from) HWY_ATTR {
      constexpr auto kFrom = kLanePatterns[kPattern];
      return hn::Per4LaneBlockShuffle<kFrom[3], kFrom[2], kFrom[1], kFrom[0]>(load(d, from));
    });
    return true;
  };
  return ((pattern == kPatterns && with.template operator()<kPatterns>()) || ...);
}

// kSteps is 0 for any number.
template <class L, class A, size_t kSteps>
HWY_NOINLINE void lookup(const LookupTable& shared_table, Blocks blocks, const Rows& shared_rows) {
  using D = typename L::template Tag<A>;
  constexpr size_t kStepWords = A::kWords * kLanes<D>;
  const D d;
  const LookupTable table = shared_table;
  const Rows all = own(shared_rows);
  const size_t block_words = (kSteps > 0 ? kSteps : table.steps) * kStepWords;
  const auto* weights =
      static_cast<const typename A::Lane*>(table.weights) + blocks.first * block_words;
  const uint32_t origin = table.blocks[blocks.first].to;

  Results<A, D> results(table.rescale);
  for (size_t block = blocks.first; block < blocks.end; ++block, weights += block_words) {
    const auto shuffle = L::shuffle_of(d, table, block);
    Rows rows = all;
    rows.from += table.blocks[block].from;
    rows.to += (table.blocks[block].to - origin) * sizeof(typename A::Out);
    if constexpr (kSteps > 0) {
      std::array<Vectors<D, A::kWords>, kSteps> held;
      for (size_t step = 0; step < kSteps; ++step)
        held[step] = load_weights<A>(d, weights + step * kStepWords);
      const auto run = [&](const auto& samples) HWY_ATTR {
        short_window(held, table.step_bytes, rows, results, samples);
      };
      if constexpr (HWY_TARGET == HWY_WASM && L::kShuffled && kIsFloat<A>) {
        if (with_pattern(d, table.blocks[block].pattern, run,
                         std::make_index_sequence<kLanePatterns.size()>()))
          continue;
      }
      run([&](const std::byte* from) HWY_ATTR { return L::template samples<A>(d, from, shuffle); });
    } else {
      for (; rows.count >= 4; rows.advance(4)) {
        long_window<L, A, 4>(d, table, shuffle, weights, rows, results);
      }
      TENSORWARP_ROLLED
      for (; rows.count > 0; rows.advance(1))
        long_window<L, A, 1>(d, table, shuffle, weights, rows, results);
    }
  }
  if constexpr (kMayRedo<A>) {
    if (results.saw_nan()) lookup<L, typename A::Careful, 0>(shared_table, blocks, shared_rows);
  }
}

template <class L, class A>
LookupKernel* choose_steps(const LookupTable& table) {
  if constexpr (sizeof(typename A::Lane) == 4) {
    const size_t taps = A::is_usual(table.rescale) ? table.steps * A::kTapsPerLane : 0;
    if (taps == 2) return lookup<L, A, 2 / A::kTapsPerLane>;
    if (taps == 4) return lookup<L, A, 4 / A::kTapsPerLane>;
  }
  return lookup<L, A, 0>;
}

template <size_t kVectorBytes>
LookupKernel* choose(Arithmetic arithmetic, const LookupTable& table) {
  return with_arithmetic(arithmetic, [&]<class A>(A) {
    if constexpr (kIsFloat<A>) {
      if (!table.shuffles) return choose_steps<Lanes<kVectorBytes, false>, A>(table);
    }
    return choose_steps<Lanes<kVectorBytes, true>, A>(table);
  });
}

}  // namespace

LookupKernel* lookup_kernel(Arithmetic arithmetic, size_t vector_bytes, const LookupTable& table) {
  if (vector_bytes == kBlockBytes) return choose<kBlockBytes>(arithmetic, table);
  return choose<HWY_MAX_BYTES>(arithmetic, table);
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
