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
void gather(const GatherTable& shared_table, const Rows& shared_rows) {
  using D = hn::CappedTag<T, 4>;  // The loads are one at a time, so more lanes gain nothing.
  const D d;
  const GatherTable table = shared_table;
  const Rows rows = shared_rows;
  const auto undefined = hn::Set(d, static_cast<T>(table.undefined_bits));
  for (size_t row = 0; row < rows.count; ++row) {
    const std::byte* from = rows.from + row * rows.from_pitch;
    std::byte* to = rows.to + row * rows.to_pitch;
    for (size_t x = 0; x < table.outputs; x += kLanes<D>) {
      const auto kept = hn::And(load_pieces<sizeof(T)>(d, from, table.offsets + x),
                                load_masks(d, table.keep + x));
      store(hn::OrAnd(kept, undefined, load_masks(d, table.undefined + x)), d, to + x * sizeof(T),
            table.outputs - x);
    }
  }
}

}  // namespace

GatherKernel* gather_kernel(size_t element_bytes) {
  if (element_bytes == 1) return gather<int8_t>;
  if (element_bytes == 2) return gather<int16_t>;
  return element_bytes == 4 ? gather<int32_t> : gather<int64_t>;
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
