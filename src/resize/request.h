// The options that every convention reads in the same way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "resize/resampling.h"
#include "tensorwarp/options.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// The axes that `options` resizes, counted from the front and in the order of its lists, or
// `defaults` if it names none. Refuses bad axes, sizes and scales.
std::vector<size_t> requested_axes(const TensorSpec& x, const ResizeOptions& options,
                                   std::vector<size_t> defaults);

// A Resampling of `x` to `lengths` along `axes`, with no taps yet. Refuses an output that is too
// large or has nothing to come from, so call it before building any table.
Resampling empty_resampling(const TensorSpec& x, std::span<const size_t> axes,
                            std::span<const int64_t> lengths);

}  // namespace tensorwarp
