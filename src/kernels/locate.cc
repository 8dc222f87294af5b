// Turns grid values into the offsets and weights that the dot and gather kernels read.
// A window that crosses an edge is slid inside, and its weights say what the padding does.
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

using Edge = PaddingMode;

// Points are located a few at a time, one axis after another, which keeps each loop small.
constexpr size_t kChunk = 256;

// One axis, for a vector of points at a time.
template <typename T, size_t kTaps, Edge kEdge>
class AxisLocator {
  using D = Wide<T>;
  using V = hn::Vec<D>;

 public:
  struct Window {
    V first;                    // In range whatever the grid held.
    Vectors<D, kTaps> weights;  // The first is NaN where the point is undefined.
  };

  HWY_INLINE AxisLocator(const GridGeometry& geometry, size_t axis)
      : length_(static_cast<T>(geometry.axes[axis].length)),
        margin_(geometry.align_corners ? 0 : 0.5),
        span_(geometry.align_corners ? length_ - 1 : length_),
        per_period_(span_ > 0 ? 1 / (2 * span_) : 0),
        float32_steps_(sizeof(T) == 8 && geometry.float32_steps) {}

  HWY_INLINE bool has_extent() const { return span_ > 0; }

  HWY_INLINE Window operator()(V grid) const {
    V c = coordinate(grid);
    if constexpr (kEdge == Edge::reflection) c = mirrored(c);
    if constexpr (kTaps == 1) {
      return nearest(c);
    } else if constexpr (kTaps == 2) {
      return linear(c);
    } else {
      Window window = cubic(c);
      window.weights[0] = hn::Or(window.weights[0], nan_bits(c));
      return window;
    }
  }

 private:
  static HWY_INLINE V all(T value) { return hn::Set(D(), value); }
  static HWY_INLINE V nan_bits(V v) { return hn::VecFromMask(D(), hn::IsNaN(v)); }

  HWY_INLINE V rounded(V v) const {
    if constexpr (sizeof(T) == 8) {
      if (float32_steps_) return hn::PromoteTo(D(), hn::DemoteTo(hn::Rebind<float, D>(), v));
    }
    return v;
  }

  // Each step is rounded, with no fused multiply-add, to reproduce other runtimes' ties.
  HWY_INLINE V coordinate(V grid) const {
    const V scaled = rounded(
        hn::Mul(rounded(hn::Add(grid, all(1))), rounded(all(has_extent() ? span_ / 2 : 1))));
    return rounded(hn::Sub(scaled, all(margin_)));
  }

  // A triangle wave, exact while `c` is. An infinite `c` becomes NaN.
  HWY_INLINE V mirrored(V c) const {
    const V period = all(2 * span_);
    const V from_edge = hn::Add(c, all(margin_));
    const V periods = hn::Round(hn::Mul(from_edge, all(per_period_)));
    const V distance = hn::Abs(hn::NegMulAdd(periods, period, from_edge));
    const V back = hn::Sub(period, distance);  // Less only if `periods` was rounded the wrong way.
    return hn::Sub(smaller(distance, back), all(margin_));
  }

  HWY_INLINE Window nearest(V c) const {
    const V index = hn::Round(c);
    const V first = clamp(index, all(0), all(length_ - 1));
    const V weight =
        kEdge == Edge::zeros ? hn::IfThenElseZero(hn::Eq(first, index), all(1)) : all(1);
    return {first, {hn::Or(weight, nan_bits(c))}};
  }

  HWY_INLINE Window linear(V c) const {
    const V last_first = all(HWY_MAX(length_ - 2, 0));
    Window window;
    if constexpr (kEdge == Edge::zeros) {
      window.first = clamp(hn::Floor(c), all(0), last_first);
      const V t = hn::Sub(c, window.first);
      const V end = all(length_ > 1 ? 2 : 0);  // Where the second tap's weight is back at 0.
      window.weights[0] = larger(smaller(hn::Sub(all(1), t), hn::Add(all(1), t)), all(0));
      window.weights[1] = larger(smaller(t, hn::Sub(end, t)), all(0));
    } else {
      c = smaller(larger(c, all(0)), all(length_ - 1));
      window.first = smaller(last_first, hn::Floor(c));
      window.weights[1] = hn::Sub(c, window.first);
      window.weights[0] = hn::Sub(all(1), window.weights[1]);
    }
    return window;
  }

  HWY_INLINE Window cubic(V c) const {
    c = kEdge == Edge::reflection ? clamp(c, all(-margin_), all(span_ - margin_))
                                  : clamp(c, all(-3), all(length_ + 2));
    const V floor = hn::Floor(c);
    const V t = hn::Sub(c, floor);
    const V u = hn::Sub(hn::Add(floor, all(1)), c);  // Not 1 - t, which is 0 just below 0.
    const V outer = hn::Mul(hn::Mul(t, u), all(-0.75));
    const Vectors<D, 4> weights = {hn::Mul(outer, u), inner_weight(t, u), inner_weight(u, t),
                                   hn::Mul(outer, t)};
    const V first = hn::Sub(floor, all(1));
    Window window = {clamp(first, all(0), all(HWY_MAX(length_ - 4, 0))), weights};
    if (HWY_LIKELY(length_ >= 4 && hn::AllTrue(D(), hn::Eq(first, window.first)))) return window;

    window.weights.fill(all(0));
    for (size_t tap = 0; tap < 4; ++tap) {
      const V slot = hn::Sub(padded(hn::Add(first, all(static_cast<T>(tap)))), window.first);
      for (size_t k = 0; k < 4; ++k) {
        const V share = hn::IfThenElseZero(hn::Eq(slot, all(static_cast<T>(k))), weights[tap]);
        window.weights[k] = hn::Add(window.weights[k], share);
      }
    }
    return window;
  }

  // Keys' cubic with a = -0.75 at distance d, where rest = 1 - d.
  static HWY_INLINE V inner_weight(V d, V rest) {
    return hn::Mul(rest, hn::MulAdd(hn::MulAdd(d, all(-1.25), all(1)), d, all(1)));
  }

  // The sample that a tap at `index` reads, or -1 for none.
  HWY_INLINE V padded(V index) const {
    if constexpr (kEdge == Edge::reflection) {
      index = hn::Max(index, hn::Sub(all(-2 * margin_), index));
      index = hn::Min(index, hn::Sub(all(2 * (span_ - margin_)), index));
    }
    const V inside = clamp(index, all(0), all(length_ - 1));
    return kEdge == Edge::zeros ? hn::IfThenElse(hn::Eq(inside, index), index, all(-1)) : inside;
  }

  T length_;
  T margin_;  // How far the grid's -1 lies before sample 0.
  T span_;    // From there to the grid's 1.
  T per_period_;
  bool float32_steps_;
};

// For each axis and tap, a value for each point of a chunk. Tap 0 starts as the grid's component.
template <typename T, size_t kTaps>
using AxisChunk = std::array<std::array<T, kChunk>, kTaps>;

// Replaces an axis's components with its weights, and adds its part to the offsets.
template <typename T, size_t kTaps, Edge kEdge>
HWY_NOINLINE void locate_axis(const GridGeometry& geometry, size_t axis, size_t count,
                              AxisChunk<T, kTaps>& chunk, uint32_t* offsets) {
  using D = Wide<T>;
  const hn::Rebind<uint32_t, D> words;
  const AxisLocator<T, kTaps, kEdge> locator(geometry, axis);
  const auto pitch = hn::Set(words, geometry.axes[axis].pitch);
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
    const auto first = hn::BitCast(words, nearest_small_int(D(), window.first));
    store(hn::MulAdd(first, pitch, load(words, offsets)), words, offsets);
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

// Writes the products of the axes' weights in the order of a DotTable, and returns their end.
// kRank is 0 for any rank.
template <typename T, size_t kTaps, size_t kRank>
HWY_NOINLINE T* store_products(const AxisChunk<T, kTaps>* axes, size_t any_rank, size_t count,
                               T* to) {
  using D = Wide<T>;
  constexpr size_t kPieceLanes = HWY_MIN(kTaps, kLanes<D>);
  const size_t rank = kRank > 0 ? kRank : any_rank;
  const size_t rows = size_t{1} << (kTaps / 2 * (rank - 1));
  TENSORWARP_ROLLED
  for (size_t x = 0; x < count; x += kLanes<D>) {
    Vectors<D, kTaps> innermost;
    for (size_t tap = 0; tap < kTaps; ++tap) innermost[tap] = load(D(), &axes[0][tap][x]);
    for (size_t row = 0; row < rows; ++row) {
      auto weight = hn::Set(D(), 1);
      for (size_t axis = 1, rest = row; axis < rank; ++axis, rest /= kTaps) {
        weight = hn::Mul(weight, load(D(), &axes[axis][rest % kTaps][x]));
      }
      for (size_t first = 0; first < kTaps; first += kPieceLanes) {
        Vectors<D, kPieceLanes> taps;
        for (size_t k = 0; k < kPieceLanes; ++k) taps[k] = hn::Mul(weight, innermost[first + k]);
        for (const auto& pieces : interleave(D(), taps)) {
          store(pieces, D(), to);
          to += kLanes<D>;
        }
      }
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

// With one tap, the product of the weights is 1, 0 or NaN.
template <typename T>
HWY_INLINE void store_masks(const AxisChunk<T, 1>* axes, size_t rank, size_t count, int32_t* keep,
                            int32_t* undefined) {
  const Wide<T> d;
  TENSORWARP_ROLLED
  for (size_t x = 0; x < count; x += d.MaxLanes()) {
    auto weight = hn::Mul(load(d, &axes[0][0][x]), load(d, &axes[rank - 1][0][x]));
    TENSORWARP_ROLLED
    for (size_t axis = 2; axis < rank; ++axis)
      weight = hn::Mul(weight, load(d, &axes[axis - 1][0][x]));
    store_mask(d, hn::Gt(weight, hn::Zero(d)), keep + x);
    store_mask(d, hn::IsNaN(weight), undefined + x);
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
      auto* keep = reinterpret_cast<int32_t*>(table) + done;
      store_masks(axes.data(), rank, points, keep, keep + hwy::RoundUpTo(count, kMaxLanes));
    } else {
      auto products = store_products<T, kTaps, 0>;
      if constexpr (sizeof(T) == 4) {
        if (rank == 2) products = store_products<T, kTaps, 2>;
        if (rank == 3 && kTaps == 2) products = store_products < T, kTaps, kTaps == 2 ? 3 : 0 > ;
      }
      weights = products(axes.data(), rank, points, weights);
    }
  }
}

template <typename T>
LocateKernel* with_taps(size_t taps) {
  return taps == 1 ? locate<T, 1> : taps == 2 ? locate<T, 2> : locate<T, 4>;
}

}  // namespace

LocateKernel* locate_kernel(Type type, const GridGeometry& geometry) {
  return type == Type::float64 ? with_taps<double>(geometry.taps) : with_taps<float>(geometry.taps);
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
