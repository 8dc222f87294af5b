#include "reference/axis.h"
#include "reference/reference.h"

namespace tensorwarp::reference {
namespace {

// Multiplies each length n by its factor, reading output i from source(i, n, factor).
template <typename Source>
std::optional<Answer> repeat(Array x, const Dims& factors, int64_t least, const Source& source) {
  if (factors.size() != x.spec.dims.size()) return {};
  for (size_t axis = 0; axis < factors.size(); ++axis) {
    if (factors[axis] < least) return {};
    const int64_t n = x.spec.dims[axis];
    std::vector<int64_t> sources;
    for (int64_t i = 0; i < n * factors[axis]; ++i) sources.push_back(source(i, n, factors[axis]));
    x = take(x, axis, sources);
  }
  return x;
}

}  // namespace

std::optional<Answer> nearest_upsample(const Array& x, const NearestUpsampleOptions& options) {
  return repeat(x, options.scales, 1, [](int64_t i, int64_t, int64_t scale) { return i / scale; });
}

std::optional<Answer> tile(const Array& x, const TileOptions& options) {
  return repeat(x, options.repeats, 0, [](int64_t i, int64_t n, int64_t) { return i % n; });
}

std::optional<Answer> concat(const std::vector<Array>& xs, const ConcatOptions& options) {
  if (xs.empty()) return {};
  TensorSpec spec = xs[0].spec;
  const std::optional<size_t> axis = axis_from_front(options.axis, spec.dims);
  if (!axis) return {};

  int64_t length = 0;
  for (const Array& x : xs) {
    if (x.spec.dims.size() != spec.dims.size()) return {};
    spec.dims[*axis] = x.spec.dims[*axis];
    if (x.spec != spec) return {};
    length += x.spec.dims[*axis];
  }
  spec.dims[*axis] = length;

  Array y(spec);
  int64_t start = 0;
  for (const Array& x : xs) {
    const int64_t n = x.spec.dims[*axis];
    for_each_line(x.spec.dims, spec.dims, *axis, [&](Line from, Line to) {
      for (int64_t i = 0; i < n; ++i) y.copy(to[start + i], x, from[i]);
    });
    start += n;
  }
  return y;
}

}  // namespace tensorwarp::reference
