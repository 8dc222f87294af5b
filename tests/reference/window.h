// The samples that make one output, and their weights.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "reference/answer.h"

namespace tensorwarp::reference {

inline double triangle(double distance) { return 1 - std::abs(distance); }

// Keys' cubic, in factors so that it is exactly 0 at 1 and at 2.
inline double cubic(double distance, double a) {
  const double d = std::abs(distance);
  return d < 1 ? (d - 1) * ((a + 2) * d * d - d - 1) : a * (d - 1) * (d - 2) * (d - 2);
}

struct Tap {
  int64_t index;
  double weight;
  // The weight is 0, or a sum of weights that differ in sign. A kernel that multiplies each of
  // them by an infinite sample gets NaN, and is allowed to.
  bool fragile = false;
};

using Window = std::vector<Tap>;

// Adds a tap, or adds to the one that already reads `index`.
inline void add_tap(Window& window, int64_t index, double weight) {
  // Clamping repeats the last index, and mirroring one of the last three.
  for (size_t back = 1; back <= 3 && back <= window.size(); ++back) {
    Tap& tap = window[window.size() - back];
    if (tap.index != index) continue;
    tap.fragile |= tap.weight * weight <= 0;
    tap.weight += weight;
    return;
  }
  window.push_back({index, weight, weight == 0});
}

inline void accumulate(Estimate& sum, const Tap& tap, const Estimate& sample) {
  if (tap.weight != 0) sum.exact += tap.weight * sample.exact;
  sum.or_nan |= sample.or_nan || (tap.fragile && !std::isfinite(sample.exact));
}

}  // namespace tensorwarp::reference
