// Nearest-neighbour grid_sample, which copies bits and so serves every element type.
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

// A list of 32-bit masks, in lanes of another width.
template <class D>
HWY_INLINE hn::Vec<D> load_masks(D d, const int32_t* masks) {
  const auto words = load(hn::Rebind<int32_t, D>(), masks);
  if constexpr (sizeof(hn::TFromD<D>) < 4) {
    return hn::DemoteTo(d, words);
  } else if constexpr (sizeof(hn::TFromD<D>) > 4) {
    return hn::PromoteTo(d, words);
  } else {
    return words;
  }
}

template <typename T>
void gather(const GatherTable& shared_table, Blocks blocks, const Rows& shared_rows) {
  using D = hn::CappedTag<T, kLanes<Wide<int32_t>>>;
  const D d;
  const GatherTable table = shared_table;
  Rows all = own(shared_rows);
  const auto undefined_bits = hn::Set(d, static_cast<T>(table.undefined_bits));
  with_row_count(all.count, [&](size_t row_count) TENSORWARP_INLINE_LAMBDA {
    for (size_t x = blocks.first * kLanes<D>; x < blocks.end * kLanes<D>; x += kLanes<D>) {
      const Offsets<kLanes<D>> offsets(table.offsets + x);
      const auto keep = load_masks(d, table.keep + x);
      const auto undefined = hn::And(undefined_bits, load_masks(d, table.undefined + x));
      Rows rows = {all.from, all.from_pitch, all.to, all.to_pitch, row_count};
      TENSORWARP_ROLLED
      for (; rows.count > 0; rows.advance(1)) {
        store(hn::OrAnd(undefined, keep, load_pieces<sizeof(T)>(d, rows.from, offsets.data())), d,
              rows.to);
      }
      all.to += d.MaxBytes();
    }
  });
}

}  // namespace

GatherKernel* gather_kernel(size_t element_bytes) {
  if (element_bytes == 1) return gather<int8_t>;
  if (element_bytes == 2) return gather<int16_t>;
  return element_bytes == 4 ? gather<int32_t> : gather<int64_t>;
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
