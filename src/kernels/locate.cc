// Turns grid values into the offsets and weights that the dot and gather kernels read.
#include "kernels/axis_locator.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

// At any rank, points are located a few at a time, one axis after another, so each loop is small.
constexpr size_t kChunk = 256;

// For each axis and tap, a value for each point of a chunk. Tap 0 starts as the grid's component.
template <typename T, size_t kTaps>
using AxisChunk = std::array<std::array<T, kChunk>, kTaps>;

template <class D>
HWY_INLINE auto offsets_of(D d, hn::Vec<D> indices, uint32_t pitch) {
  const hn::Rebind<uint32_t, D> words;
  return hn::Mul(hn::BitCast(words, nearest_small_int(d, indices)), hn::Set(words, pitch));
}

// Replaces an axis's components with its weights, and adds its part to the offsets.
template <typename T, size_t kTaps, Edge kEdge>
HWY_NOINLINE void locate_axis(const GridGeometry& geometry, size_t axis, size_t count,
                              AxisChunk<T, kTaps>& chunk, uint32_t* offsets) {
  using D = Wide<T>;
  const hn::Rebind<uint32_t, D> words;
  const AxisLocator<T, kTaps, kEdge> locator(geometry, axis);
  const uint32_t pitch = geometry.axes[axis].pitch;
  T* const first_point = chunk[0].data();
  // On an axis with no extent all finite components mean the same, and the others stay outside.
  TENSORWARP_ROLLED
  for (size_t x = 0; !locator.has_extent() && x < count; x += kLanes<D>) {
    const auto component = load(D(), first_point + x);
    store(hn::IfThenElse(hn::IsFinite(component), hn::Set(D(), -1), component), D(),
          first_point + x);
  }
  TENSORWARP_ROLLED
  for (T* at = first_point; at < first_point + count; at += kLanes<D>, offsets += kLanes<D>) {
    const auto window = locator(load(D(), at));
    for (size_t tap = 0; tap < kTaps; ++tap) store(window.weights[tap], D(), at + tap * kChunk);
    store(hn::Add(offsets_of(D(), window.first, pitch), load(words, offsets)), words, offsets);
  }
}

// Sorts the components of `count` points by axis, `pitch` apart, and zeroes their offsets.
template <typename T>
HWY_NOINLINE void split_points(const T* grid, size_t rank, size_t count, T* to, size_t pitch,
                               uint32_t* offsets) {
  using D = Wide<T>;
  const D d;
  const hn::Rebind<uint32_t, D> words;
  std::array<uint32_t, kLanes<D>> places;
  for (size_t i = 0; i < places.size(); ++i)
    places[i] = static_cast<uint32_t>(i * rank * sizeof(T));
  TENSORWARP_ROLLED
  for (const T* end = to + count; to < end;
       to += kLanes<D>, offsets += kLanes<D>, grid += rank * kLanes<D>) {
    store(hn::Zero(words), words, offsets);
    if (rank == 2) {
      Vectors<D, 2> axes;
      hn::LoadInterleaved2(d, grid, axes[0], axes[1]);
      store(axes[0], d, to);
      store(axes[1], d, to + pitch);
      continue;
    }
    TENSORWARP_ROLLED
    for (size_t axis = 0; axis < rank; ++axis) {
      const auto* first = reinterpret_cast<const std::byte*>(grid + axis);
      store(load_pieces<sizeof(T)>(d, first, places.data()), d, to + axis * pitch);
    }
  }
}

// Turns one vector for each of kCount taps into vectors of pieces: a0 b0 a1 b1, a2 b2 a3 b3.
template <class D, size_t kCount>
HWY_INLINE Vectors<D, kCount> interleave(D d, Vectors<D, kCount> taps) {
  for (size_t round = 1; round < kCount; round *= 2) {
    const Vectors<D, kCount> in = taps;
    for (size_t i = 0; i < kCount / 2; ++i) {
      taps[2 * i] = hn::InterleaveWholeLower(d, in[i], in[i + kCount / 2]);
      taps[2 * i + 1] = hn::InterleaveWholeUpper(d, in[i], in[i + kCount / 2]);
    }
  }
  return taps;
}

// Writes the weights of one row of taps in the order of a DotTable, and returns their end.
template <typename T, size_t kTaps>
HWY_INLINE T* store_row(const Vectors<Wide<T>, kTaps>& innermost, hn::Vec<Wide<T>> weight, T* to) {
  using D = Wide<T>;
  constexpr size_t kPieceLanes = HWY_MIN(kTaps, kLanes<D>);
  for (size_t first = 0; first < kTaps; first += kPieceLanes) {
    Vectors<D, kPieceLanes> taps;
    for (size_t k = 0; k < kPieceLanes; ++k) taps[k] = hn::Mul(weight, innermost[first + k]);
    for (const auto& pieces : interleave(D(), taps)) {
      store(pieces, D(), to);
      to += kLanes<D>;
    }
  }
  return to;
}

// Writes the products of the axes' weights, and returns their end. kRank is 0 for any rank.
template <typename T, size_t kTaps, size_t kRank>
HWY_NOINLINE T* store_products(const AxisChunk<T, kTaps>* axes, size_t any_rank, size_t count,
                               T* to) {
  using D = Wide<T>;
  const size_t rank = kRank > 0 ? kRank : any_rank;
  const size_t rows = 1UZ << (kTaps / 2 * (rank - 1));
  TENSORWARP_ROLLED
  for (size_t x = 0; x < count; x += kLanes<D>) {
    Vectors<D, kTaps> innermost;
    for (size_t tap = 0; tap < kTaps; ++tap) innermost[tap] = load(D(), &axes[0][tap][x]);
    for (size_t row = 0; row < rows; ++row) {
      auto weight = hn::Set(D(), 1);
      for (size_t axis = 1, rest = row; axis < rank; ++axis, rest /= kTaps) {
        weight = hn::Mul(weight, load(D(), &axes[axis][rest % kTaps][x]));
      }
      to = store_row<T, kTaps>(innermost, weight, to);
    }
  }
  return to;
}

template <class D>
HWY_INLINE void store_mask(D d, hn::Mask<D> mask, int32_t* to) {
  const hn::Rebind<uint32_t, D> words;
  const auto bits = hn::BitCast(hn::RebindToUnsigned<D>(), hn::VecFromMask(d, mask));
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    store(bits, words, to);
  } else {
    store(hn::TruncateTo(words, bits), words, to);
  }
}

// With one tap, the product of the weights is 1, 0 or NaN. `all` counts the table's points.
template <class D>
HWY_INLINE void store_masks(D d, hn::Vec<D> weight, int32_t* keep, size_t all) {
  store_mask(d, hn::Gt(weight, hn::Zero(d)), keep);
  store_mask(d, hn::IsNaN(weight), keep + hwy::RoundUpTo(all, kMaxLanes));
}

template <typename T>
HWY_INLINE void store_chunk_masks(const AxisChunk<T, 1>* axes, size_t rank, size_t count,
                                  int32_t* keep, size_t all) {
  const Wide<T> d;
  TENSORWARP_ROLLED
  for (size_t x = 0; x < count; x += d.MaxLanes()) {
    auto weight = hn::Mul(load(d, &axes[0][0][x]), load(d, &axes[rank - 1][0][x]));
    TENSORWARP_ROLLED
    for (size_t axis = 2; axis < rank; ++axis)
      weight = hn::Mul(weight, load(d, &axes[axis - 1][0][x]));
    store_masks(d, weight, keep + x, all);
  }
}

template <typename T, size_t kTaps>
void locate(const GridGeometry& geometry, const std::byte* grid, size_t count, uint32_t* offsets,
            std::byte* table) {
  constexpr std::array kByEdge = {locate_axis<T, kTaps, Edge::zeros>,
                                  locate_axis<T, kTaps, Edge::border>,
                                  locate_axis<T, kTaps, Edge::reflection>};
  const size_t rank = geometry.rank;
  HWY_ALIGN std::array<AxisChunk<T, kTaps>, GridGeometry::kMaxAxes> axes;
  auto* weights = reinterpret_cast<T*>(table);
  for (size_t done = 0; done < count; done += kChunk) {
    const size_t points = HWY_MIN(kChunk, count - done);
    split_points(reinterpret_cast<const T*>(grid) + done * rank, rank, points, axes[0][0].data(),
                 kTaps * kChunk, offsets + done);
    for (size_t axis = 0; axis < rank; ++axis) {
      kByEdge[static_cast<size_t>(geometry.padding)](geometry, axis, points, axes[axis],
                                                     offsets + done);
    }
    if constexpr (kTaps == 1) {
      store_chunk_masks(axes.data(), rank, points, reinterpret_cast<int32_t*>(table) + done, count);
    } else {
      // Linear volumes and cubic planes are the common cases that come this way.
      constexpr size_t kUsualRank = sizeof(T) == 8 ? 0 : kTaps == 2 ? 3 : 2;
      const auto products =
          rank == kUsualRank ? store_products<T, kTaps, kUsualRank> : store_products<T, kTaps, 0>;
      weights = products(axes.data(), rank, points, weights);
    }
  }
}

// The short windows of two axes fit in registers together, which saves the trips through a chunk.
template <typename T, size_t kTaps, Edge kEdge>
void locate_in_plane(const GridGeometry& geometry, const std::byte* grid, size_t count,
                     uint32_t* offsets, std::byte* table) {
  using D = Wide<T>;
  const D d;
  const AxisLocator<T, kTaps, kEdge> across(geometry, 0);
  const AxisLocator<T, kTaps, kEdge> down(geometry, 1);
  const uint32_t x_pitch = geometry.axes[0].pitch;
  const uint32_t y_pitch = geometry.axes[1].pitch;
  auto* weights = reinterpret_cast<T*>(table);
  TENSORWARP_ROLLED
  for (size_t i = 0; i < count; i += kLanes<D>) {
    Vectors<D, 2> point;
    hn::LoadInterleaved2(d, reinterpret_cast<const T*>(grid) + 2 * i, point[0], point[1]);
    const auto x = across(point[0]);
    const auto y = down(point[1]);
    store(hn::Add(offsets_of(d, x.first, x_pitch), offsets_of(d, y.first, y_pitch)),
          hn::Rebind<uint32_t, D>(), offsets + i);
    if constexpr (kTaps == 1) {
      store_masks(d, hn::Mul(x.weights[0], y.weights[0]), reinterpret_cast<int32_t*>(table) + i,
                  count);
    } else {
      for (const auto& weight : y.weights)
        weights = store_row<T, kTaps>(x.weights, weight, weights);
    }
  }
}

template <typename T, size_t kTaps>
LocateKernel* choose_locator(const GridGeometry& geometry) {
  if constexpr (kTaps == 2 || (kTaps == 1 && sizeof(T) == 4)) {
    constexpr std::array kByEdge = {locate_in_plane<T, kTaps, Edge::zeros>,
                                    locate_in_plane<T, kTaps, Edge::border>,
                                    locate_in_plane<T, kTaps, Edge::reflection>};
    // An axis of one sample may have no extent, which only locate_axis allows for.
    if (geometry.rank == 2 && geometry.axes[0].length > 1 && geometry.axes[1].length > 1)
      return kByEdge[static_cast<size_t>(geometry.padding)];
  }
  return locate<T, kTaps>;
}

template <typename T>
LocateKernel* with_taps(const GridGeometry& geometry) {
  if (geometry.taps == 1) return choose_locator<T, 1>(geometry);
  return geometry.taps == 2 ? choose_locator<T, 2>(geometry) : choose_locator<T, 4>(geometry);
}

}  // namespace

LocateKernel* locate_kernel(Type type, const GridGeometry& geometry) {
  return type == Type::float64 ? with_taps<double>(geometry) : with_taps<float>(geometry);
}

// Compilers vectorise this loop well.
Extremes find_extremes(const uint32_t* offsets, size_t count) {
  Extremes found = {UINT32_MAX, 0};
  for (size_t i = 0; i < count; ++i) {
    found.least = HWY_MIN(found.least, offsets[i]);
    found.most = HWY_MAX(found.most, offsets[i]);
  }
  return found;
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
