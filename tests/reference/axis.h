// A tensor seen as outer x length x inner, about one axis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "reference/array.h"

namespace tensorwarp::reference {

inline std::optional<size_t> axis_from_front(int64_t axis, const Dims& dims) {
  const auto rank = std::ssize(dims);
  if (axis < -rank || axis >= rank) return {};
  return static_cast<size_t>(axis < 0 ? axis + rank : axis);
}

// The flat positions of one line of elements along an axis.
struct Line {
  size_t first;
  size_t stride;

  size_t operator[](int64_t index) const { return first + static_cast<size_t>(index) * stride; }
};

// Calls visit(from, to) for matching lines of two shapes that differ only in the length of `axis`.
template <typename Visit>
void for_each_line(const Dims& from, const Dims& to, size_t axis, const Visit& visit) {
  const size_t outer = count(from, 0, axis);
  const size_t inner = count(from, axis + 1);
  const size_t from_block = count(from, axis);
  const size_t to_block = count(to, axis);
  for (size_t block = 0; block < outer; ++block) {
    for (size_t i = 0; i < inner; ++i) {
      visit(Line{block * from_block + i, inner}, Line{block * to_block + i, inner});
    }
  }
}

// y[i] = x[sources[i]] along `axis`.
inline Array take(const Array& x, size_t axis, const std::vector<int64_t>& sources) {
  TensorSpec spec = x.spec;
  spec.dims[axis] = std::ssize(sources);
  Array y(spec);
  for_each_line(x.spec.dims, spec.dims, axis, [&](Line from, Line to) {
    int64_t i = 0;
    for (const int64_t source : sources) y.copy(to[i++], x, from[source]);
  });
  return y;
}

}  // namespace tensorwarp::reference
