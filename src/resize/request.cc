#include "resize/request.h"

#include <algorithm>
#include <cmath>

#include "core/refusal.h"
#include "core/shape.h"

namespace tensorwarp {

std::vector<size_t> requested_axes(const TensorSpec& x, const ResizeOptions& options,
                                   std::vector<size_t> defaults) {
  const bool by_size = !options.sizes.empty();
  require(by_size == options.scales.empty(), "exactly one of sizes and scales is needed; got ",
          by_size ? "both" : "neither");

  std::vector<size_t> axes = std::move(defaults);
  if (!options.axes.empty()) axes.clear();
  const auto rank = static_cast<int64_t>(x.dims.size());
  for (const int64_t listed : options.axes) {
    require(listed >= -rank && listed < rank, "axes is ", options.axes, "; for dims ", x.dims,
            " each must be from ", -rank, " to ", rank - 1);
    const size_t axis = checked_axis(listed, x.dims.size());
    require(!std::ranges::contains(axes, axis), "axes is ", options.axes, "; it names axis ", axis,
            " twice");
    axes.push_back(axis);
  }

  const Phrase list = by_size ? Phrase(options.sizes) : Phrase(options.scales);
  require(options.sizes.size() + options.scales.size() == axes.size(), by_size ? "sizes" : "scales",
          " is ", list, "; it must have ", axes.size(), " entries, one for each of the axes ", axes,
          " of dims ", x.dims);
  for (const int64_t size : options.sizes) {
    require(size >= 0, "sizes is ", list, "; each must be 0 or more");
  }
  for (const double scale : options.scales) {
    const auto stored = static_cast<float>(scale);
    require(std::isfinite(stored) && stored > 0, "scales is ", list,
            "; each must be a finite float32 above 0");
  }
  return axes;
}

Resampling empty_resampling(const TensorSpec& x, std::span<const size_t> axes,
                            std::span<const int64_t> lengths) {
  constexpr int64_t kMaxLength = int64_t{1} << 31;  // Tables hold 32-bit indices.
  Resampling resampling = {.input = x, .output = x};
  for (size_t i = 0; i < axes.size(); ++i) {
    require(x.dims[axes[i]] > 0 || lengths[i] == 0, "axis ", axes[i], " of dims ", x.dims,
            " is empty, so it cannot be resized to ", lengths[i]);
    resampling.output.dims[axes[i]] = lengths[i];
  }
  checked_bytes("the output", resampling.output);
  for (const size_t axis : axes) {
    if (std::max(x.dims[axis], resampling.output.dims[axis]) > kMaxLength) {
      refuse(ErrorCode::too_large, {"axis ", axis, " goes from ", x.dims[axis], " to ",
                                    resampling.output.dims[axis], "; the limit is ", kMaxLength});
    }
  }
  return resampling;
}

}  // namespace tensorwarp
