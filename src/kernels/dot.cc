// Weighted sums with taps in lanes: shrinking along a planar row, and grid_sample, whose rows are
// its channels.
#include "kernels/arithmetic.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

// Adds neighbouring lanes until one vector holds all the outputs:
// a0 a1 b0 b1, c0 c1 d0 d1  ->  a b c d.
template <class D, size_t kCount>
HWY_INLINE hn::Vec<D> add_pieces(D d, Vectors<D, kCount> sums) {
  for (size_t left = kCount / 2; left > 0; left /= 2) {
    for (size_t i = 0; i < left; ++i) {
      sums[i] = hn::Add(hn::ConcatEven(d, sums[2 * i + 1], sums[2 * i]),
                        hn::ConcatOdd(d, sums[2 * i + 1], sums[2 * i]));
    }
  }
  return sums[0];
}

// One block, which is kPieceLanes vectors of pieces for each step. kSteps is 0 for any number.
template <class A, size_t kPieceLanes, size_t kSteps>
class DotBlock {
  using Lane = typename A::Lane;
  using D = Wide<Lane>;
  static constexpr size_t kVectorWords = A::kWords * kLanes<D>;
  static constexpr size_t kTogether = HWY_MIN(kPieceLanes, 4);

 public:
  static constexpr size_t kStepWords = kPieceLanes * kVectorWords;

  HWY_INLINE DotBlock(const uint32_t* offsets, const Lane* weights)
      : weights_(weights), offsets_(offsets) {
    for (size_t i = 0; i < held_.size(); ++i)
      held_[i] = load_weights<A>(D(), weights + i * kVectorWords);
  }

  HWY_INLINE hn::Vec<D> sum(const std::byte* row, const uint32_t* step_offsets,
                            size_t steps) const {
    Vectors<D, kPieceLanes> sums;
    if constexpr (kSteps > 0) {
      for (size_t i = 0; i < kPieceLanes; ++i) sums[i] = A::multiply(pieces(row, i), held_[i]);
      for (size_t i = kPieceLanes; i < held_.size(); ++i) {
        const auto next = pieces(row + step_offsets[i / kPieceLanes], i % kPieceLanes);
        sums[i % kPieceLanes] = A::multiply_add(next, held_[i], sums[i % kPieceLanes]);
      }
    } else {
      sums.fill(hn::Zero(D()));
      for (size_t first = 0; first < kPieceLanes; first += kTogether) {
        const Lane* weights = weights_;
        TENSORWARP_ROLLED
        for (size_t step = 0; step < steps; ++step, weights += kStepWords) {
          for (size_t i = first; i < first + kTogether; ++i) {
            sums[i] = A::multiply_add(pieces(row + step_offsets[step], i),
                                      load_weights<A>(D(), weights + i * kVectorWords), sums[i]);
          }
        }
      }
    }
    // Adding 0 turns the -0 of negative samples under zero weights into 0.
    return kSteps > 0 ? hn::Add(add_pieces(D(), sums), hn::Zero(D())) : add_pieces(D(), sums);
  }

 private:
  HWY_INLINE hn::Vec<D> pieces(const std::byte* from, size_t vector) const {
    constexpr size_t kBytes = kPieceLanes * A::kTapsPerLane * sizeof(typename A::In);
    const uint32_t* offsets = offsets_.data() + vector * kLanes<D> / kPieceLanes;
    const auto stored = load_pieces<kBytes>(InputTag<A, D>(), from, offsets);
    return hn::BitCast(D(), widen(SampleTag<A, D>(), stored));
  }

  const Lane* weights_;
  Offsets<kLanes<D>> offsets_;
  std::array<Vectors<D, A::kWords>, kSteps * kPieceLanes> held_;
};

template <class A, size_t kPieceLanes, size_t kSteps>
HWY_NOINLINE void dot(const DotTable& shared_table, Blocks blocks, const Rows& shared_rows) {
  using D = Wide<typename A::Lane>;
  using Block = DotBlock<A, kPieceLanes, kSteps>;
  const DotTable table = shared_table;
  Rows all = own(shared_rows);
  std::array<uint32_t, kSteps> held_offsets;
  for (size_t step = 0; step < kSteps; ++step) held_offsets[step] = table.step_offsets[step];
  const uint32_t* step_offsets = kSteps > 0 ? held_offsets.data() : table.step_offsets;
  const size_t block_words = (kSteps > 0 ? kSteps : table.steps) * Block::kStepWords;
  const auto* weights =
      static_cast<const typename A::Lane*>(table.weights) + blocks.first * block_words;
  const uint32_t* end = table.offsets + blocks.end * kLanes<D>;

  Results<A, D> results(table.rescale);
  const auto sweep = [&](size_t row_count) TENSORWARP_INLINE_LAMBDA {
    for (auto* offsets = table.offsets + blocks.first * kLanes<D>; offsets != end;
         offsets += kLanes<D>) {
      const Block block(offsets, weights);
      Rows rows = {all.from, all.from_pitch, all.to, all.to_pitch, row_count};
      TENSORWARP_ROLLED
      for (; rows.count > 0; rows.advance(1)) {
        results.template put<kSteps != 0>(block.sum(rows.from, step_offsets, table.steps), rows.to);
      }
      weights += block_words;
      all.to += results.kBytes;
    }
  };
  if constexpr (kSteps > 0 && kIsFloat<A>) {
    with_row_count(all.count, sweep);
  } else {
    sweep(all.count);
  }
  if constexpr (kMayRedo<A>) {
    if (results.saw_nan())
      dot<typename A::Careful, kPieceLanes, 0>(shared_table, blocks, shared_rows);
  }
}

template <class A, size_t kPieceLanes>
DotKernel* choose(size_t steps, Rescale rescale) {
  // Plain shrinking and linear grid_sample keep their weights in registers.
  if constexpr (kIsFloat<A> && kPieceLanes == 2) {
    if (steps == 2) return dot<A, kPieceLanes, 2>;
  }
  if constexpr (std::is_same_v<typename A::Lane, float> && kPieceLanes == 2) {
    if (steps == 4) return dot<A, kPieceLanes, 4>;
  }
  if constexpr (sizeof(typename A::Lane) == 4 && kPieceLanes <= 4 && A::kWords == 1) {
    if (steps == 1 && A::is_usual(rescale)) return dot<A, kPieceLanes, 1>;
  }
  return dot<A, kPieceLanes, 0>;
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
