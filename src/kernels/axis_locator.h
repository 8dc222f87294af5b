// Turns one component of a grid into windows of taps, for a vector of points at a time.
// A window that crosses an edge is slid inside, and its weights say what the padding does.
#pragma once

#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {

using Edge = PaddingMode;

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
  static HWY_INLINE V all(T value) { return constant(D(), value); }
  static HWY_INLINE V nan_bits(V v) { return hn::VecFromMask(D(), hn::IsNaN(v)); }

  HWY_INLINE V coordinate(V grid) const {
    if constexpr (sizeof(T) == 8) {
      const hn::Rebind<float, D> floats;
      if (float32_steps_) return hn::PromoteTo(D(), scaled(floats, hn::DemoteTo(floats, grid)));
    }
    return scaled(D(), grid);
  }

  // Each step is rounded, with no fused multiply-add, to reproduce other runtimes' ties.
  template <class DStep>
  HWY_INLINE hn::Vec<DStep> scaled(DStep d, hn::Vec<DStep> grid) const {
    const auto each = [d](T value) TENSORWARP_INLINE_LAMBDA {
      return constant(d, static_cast<hn::TFromD<DStep>>(value));
    };
    return hn::Sub(hn::Mul(hn::Add(grid, each(1)), each(has_extent() ? span_ / 2 : 1)),
                   each(margin_));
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

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
