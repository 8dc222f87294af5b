// Turns grid values into the offsets and weights that the dot and gather kernels read.
// A window that crosses an edge is slid inside, and its weights say what the padding does.
#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

using Edge = PaddingMode;

// One axis, for a vector of points at a time.
template <typename T, size_t kTaps, Edge kEdge>
class AxisLocator {
  using D = Wide<T>;
  using V = hn::Vec<D>;

 public:
  struct Window {
    V first;  // In range whatever the grid held.
    // For one tap, a mask of the points inside. For more, NaN where the point is undefined.
    Vectors<D, kTaps> weights;
    V undefined;  // A mask.
  };

  AxisLocator() = default;
  HWY_INLINE AxisLocator(const GridGeometry& geometry, size_t axis)
      : length_(static_cast<T>(geometry.axes[axis].length)),
        margin_(geometry.align_corners ? 0 : 0.5),
        span_(geometry.align_corners ? length_ - 1 : length_),
        per_period_(span_ > 0 ? 1 / (2 * span_) : 0),
        float32_steps_(sizeof(T) == 8 && geometry.float32_steps) {}

  HWY_INLINE Window operator()(V grid) const {
    V c = coordinate(grid);
    if constexpr (kEdge == Edge::reflection) c = mirrored(c);
    Window window;
    window.undefined = hn::VecFromMask(D(), hn::IsNaN(c));
    if constexpr (kTaps == 1) {
      const V nearest = hn::Round(c);
      window.first = clamp(nearest, all(0), all(length_ - 1));
      window.weights[0] =
          hn::VecFromMask(D(), kEdge == Edge::zeros ? hn::Eq(window.first, nearest) : hn::Eq(c, c));
    } else {
      if constexpr (kTaps == 2) {
        linear(c, window);
      } else {
        cubic(c, window);
      }
      window.weights[0] = hn::Or(window.weights[0], window.undefined);
    }
    return window;
  }

 private:
  static HWY_INLINE V all(T value) { return hn::Set(D(), value); }

  HWY_INLINE V rounded(V v) const {
    if constexpr (sizeof(T) == 8) {
      if (float32_steps_) return hn::PromoteTo(D(), hn::DemoteTo(hn::Rebind<float, D>(), v));
    }
    return v;
  }

  // Each step is rounded, with no fused multiply-add, to reproduce other runtimes' ties.
  HWY_INLINE V coordinate(V grid) const {
    if (HWY_UNLIKELY(span_ == 0)) return hn::IfThenZeroElse(hn::IsFinite(grid), grid);
    const V scaled = rounded(hn::Mul(rounded(hn::Add(grid, all(1))), rounded(all(span_ / 2))));
    return rounded(hn::Sub(scaled, all(margin_)));
  }

  // A triangle wave, exact while `c` is. An infinite `c` becomes NaN.
  HWY_INLINE V mirrored(V c) const {
    const V period = all(2 * span_);
    const V from_edge = hn::Add(c, all(margin_));
    const V periods = hn::Round(hn::Mul(from_edge, all(per_period_)));
    const V distance = hn::Abs(hn::NegMulAdd(periods, period, from_edge));
    const V back = hn::Sub(period, distance);  // Less only if `periods` was rounded the wrong way.
    return hn::Sub(hn::IfThenElse(hn::Lt(back, distance), back, distance), all(margin_));
  }

  HWY_INLINE void linear(V c, Window& window) const {
    const V last_first = all(HWY_MAX(length_ - 2, 0));
    if constexpr (kEdge == Edge::zeros) {
      c = clamp(c, all(-1), all(length_));
      window.first = clamp(hn::Floor(c), all(0), last_first);
      const V t = hn::Sub(c, window.first);
      window.weights[0] = hn::Max(hn::Sub(all(1), hn::Abs(t)), all(0));
      window.weights[1] = clamp(t, all(0), hn::Sub(all(2), t));
      if (HWY_UNLIKELY(length_ == 1)) window.weights[1] = all(0);
    } else {
      c = clamp(c, all(0), all(length_ - 1));
      window.first = hn::Min(hn::Floor(c), last_first);
      window.weights[1] = hn::Sub(c, window.first);
      window.weights[0] = hn::Sub(all(1), window.weights[1]);
    }
  }

  HWY_INLINE void cubic(V c, Window& window) const {
    c = kEdge == Edge::reflection ? clamp(c, all(-margin_), all(span_ - margin_))
                                  : clamp(c, all(-3), all(length_ + 2));
    const V floor = hn::Floor(c);
    const V t = hn::Sub(c, floor);
    const V u = hn::Sub(all(1), t);
    const V outer = hn::Mul(hn::Mul(t, u), all(-0.75));
    const Vectors<D, 4> weights = {hn::Mul(outer, u), inner_weight(t, u), inner_weight(u, t),
                                   hn::Mul(outer, t)};
    const V first = hn::Sub(floor, all(1));
    window.first = clamp(first, all(0), all(HWY_MAX(length_ - 4, 0)));
    window.weights = weights;
    if (HWY_LIKELY(length_ >= 4 && hn::AllTrue(D(), hn::Eq(first, window.first)))) return;

    window.weights.fill(all(0));
    for (size_t tap = 0; tap < 4; ++tap) {
      const V slot = hn::Sub(padded(hn::Add(first, all(static_cast<T>(tap)))), window.first);
      for (size_t k = 0; k < 4; ++k) {
        const V share = hn::IfThenElseZero(hn::Eq(slot, all(static_cast<T>(k))), weights[tap]);
        window.weights[k] = hn::Add(window.weights[k], share);
      }
    }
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

// The components of a vector of points. kRank is 0 for any rank.
template <size_t kRank, class D, size_t kAxes>
HWY_INLINE void load_points(D d, const hn::TFromD<D>* grid, size_t rank, Vectors<D, kAxes>& axes) {
  if constexpr (kRank == 2) {
    hn::LoadInterleaved2(d, grid, axes[0], axes[1]);
  } else if constexpr (kRank == 3) {
    hn::LoadInterleaved3(d, grid, axes[0], axes[1], axes[2]);
  } else {
    std::array<uint32_t, kLanes<D>> offsets;
    for (size_t i = 0; i < offsets.size(); ++i) {
      offsets[i] = static_cast<uint32_t>(i * rank * sizeof(*grid));
    }
    for (size_t axis = 0; axis < rank; ++axis) {
      const auto* first = reinterpret_cast<const std::byte*>(grid + axis);
      axes[axis] = load_pieces<sizeof(*grid)>(d, first, offsets.data());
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
template <size_t kTaps, typename T, class Windows>
HWY_INLINE T* store_products(const Windows& windows, size_t rank, T* to) {
  using D = Wide<T>;
  constexpr size_t kPieceLanes = HWY_MIN(kTaps, kLanes<D>);
  constexpr size_t kRowSteps = kTaps / kPieceLanes;
  const size_t rows = size_t{1} << (kTaps / 2 * (rank - 1));
  const size_t piece_pitch = rows * kRowSteps * kLanes<D>;
  for (size_t row = 0; row < rows; ++row) {
    auto weight = hn::Set(D(), 1);
    for (size_t axis = 1, rest = row; axis < rank; ++axis, rest /= kTaps) {
      weight = hn::Mul(weight, windows[axis].weights[rest % kTaps]);
    }
    for (size_t step = 0; step < kRowSteps; ++step) {
      Vectors<D, kPieceLanes> taps;
      for (size_t k = 0; k < kPieceLanes; ++k) {
        taps[k] = hn::Mul(weight, windows[0].weights[step * kPieceLanes + k]);
      }
      taps = interleave(D(), taps);
      for (size_t k = 0; k < kPieceLanes; ++k) {
        store(taps[k], D(), to + k * piece_pitch + (row * kRowSteps + step) * kLanes<D>);
      }
    }
  }
  return to + kPieceLanes * piece_pitch;
}

template <class D>
HWY_INLINE void store_mask(D, hn::Vec<D> mask, int32_t* to) {
  const hn::Rebind<uint32_t, D> words;
  const auto bits = hn::BitCast(hn::RebindToUnsigned<D>(), mask);
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    store(bits, words, to);
  } else {
    store(hn::TruncateTo(words, bits), words, to);
  }
}

template <typename T, size_t kTaps, Edge kEdge, size_t kRank>
void locate(const GridGeometry& geometry, const std::byte* grid, size_t count, uint32_t* offsets,
            std::byte* table) {
  using D = Wide<T>;
  using Locator = AxisLocator<T, kTaps, kEdge>;
  constexpr size_t kAxes = kRank > 0 ? kRank : GridGeometry::kMaxAxes;
  const D d;
  const hn::Rebind<uint32_t, D> words;
  const size_t rank = kRank > 0 ? kRank : geometry.rank;
  std::array<Locator, kAxes> locators;
  std::array<uint32_t, kAxes> pitches;
  for (size_t axis = 0; axis < rank; ++axis) {
    locators[axis] = Locator(geometry, axis);
    pitches[axis] = geometry.axes[axis].pitch;
  }

  auto* weights = reinterpret_cast<T*>(table);
  auto* masks = reinterpret_cast<int32_t*>(table);
  const size_t padded_count = hwy::RoundUpTo(count, kMaxLanes);
  for (size_t x = 0; x < count; x += kLanes<D>) {
    Vectors<D, kAxes> components;
    load_points<kRank>(d, reinterpret_cast<const T*>(grid) + x * rank, rank, components);
    std::array<typename Locator::Window, kAxes> windows;
    auto offset = hn::Zero(words);
    auto inside = hn::Not(hn::Zero(d));
    auto undefined = hn::Zero(d);
    HWY_UNROLL(3)
    for (size_t axis = 0; axis < rank; ++axis) {
      windows[axis] = locators[axis](components[axis]);
      const auto first = hn::BitCast(words, nearest_small_int(d, windows[axis].first));
      offset = hn::MulAdd(first, hn::Set(words, pitches[axis]), offset);
      inside = hn::And(inside, windows[axis].weights[0]);
      undefined = hn::Or(undefined, windows[axis].undefined);
    }
    store(offset, words, offsets + x);
    if constexpr (kTaps == 1) {
      store_mask(d, inside, masks + x);
      store_mask(d, undefined, masks + padded_count + x);
    } else {
      weights = store_products<kTaps>(windows, rank, weights);
    }
  }
}

template <size_t kTaps, Edge kEdge>
LocateKernel* choose_rank(Type type, size_t rank) {
  if (type == Type::float64) return locate<double, kTaps, kEdge, 0>;
  if (rank == 2) return locate<float, kTaps, kEdge, 2>;
  if constexpr (kTaps < 4) {
    if (rank == 3) return locate<float, kTaps, kEdge, 3>;
  }
  return locate<float, kTaps, kEdge, 0>;
}

template <size_t kTaps>
LocateKernel* choose_edge(Type type, const GridGeometry& geometry) {
  if (geometry.padding == Edge::zeros) return choose_rank<kTaps, Edge::zeros>(type, geometry.rank);
  if (geometry.padding == Edge::border)
    return choose_rank<kTaps, Edge::border>(type, geometry.rank);
  return choose_rank<kTaps, Edge::reflection>(type, geometry.rank);
}

}  // namespace

LocateKernel* locate_kernel(Type type, const GridGeometry& geometry) {
  if (geometry.taps == 1) return choose_edge<1>(type, geometry);
  if (geometry.taps == 2) return choose_edge<2>(type, geometry);
  return choose_edge<4>(type, geometry);
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
