#include "core/shape.h"

#include <algorithm>

#include "core/refusal.h"

namespace tensorwarp {

size_t checked_bytes(std::string_view what, const TensorSpec& spec) {
  require_known("type", spec.type);
  if (spec.dims.size() > kMaxRank) {
    refuse(ErrorCode::too_large,
           {what, " has rank ", spec.dims.size(), "; the limit is ", kMaxRank});
  }
  auto bytes = static_cast<double>(size_of(spec.type));  // Exact up to the limit.
  int64_t longest = 0;
  for (const int64_t length : spec.dims) {
    require(length >= 0, what, " has dims ", spec.dims, "; each must be 0 or more");
    bytes *= static_cast<double>(length);
    longest = std::max(longest, length);
  }
  if (bytes > kMaxBytes || longest > kMaxBytes) {
    refuse(ErrorCode::too_large, {what, " is too large: ", spec, "; the limit is ", kMaxBytes >> 30,
                                  " GiB, and as many elements along an axis"});
  }
  return static_cast<size_t>(bytes);
}

int64_t checked_length(double length) {
  if (!(length <= kMaxBytes)) {
    refuse(ErrorCode::too_large, {"the output is too large: a length of ", length,
                                  "; the limit is ", kMaxBytes >> 30, " GiB"});
  }
  return static_cast<int64_t>(length);
}

size_t checked_axis(int64_t axis, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  require(rank > 0, "axis is ", axis, ", but a scalar has no axes");
  require(axis >= -count && axis < count, "axis is ", axis, "; at rank ", rank, " it must be from ",
          -count, " to ", count - 1);
  return static_cast<size_t>(axis < 0 ? axis + count : axis);
}

void require_joinable(std::string_view what, const TensorSpec& x, const TensorSpec& first,
                      size_t axis) {
  bool same = x.type == first.type && x.dims.size() == first.dims.size();
  for (size_t i = 0; same && i < x.dims.size(); ++i) same = i == axis || x.dims[i] == first.dims[i];
  require(same, what, " is ", x, "; to join ", first, " along axis ", axis,
          " it must have the same type, rank and other lengths");
}

size_t product(const Dims& dims, size_t first, size_t last) {
  size_t count = 1;
  for (size_t i = first; i < std::min(last, dims.size()); ++i)
    count *= static_cast<size_t>(dims[i]);
  return count;
}

}  // namespace tensorwarp
