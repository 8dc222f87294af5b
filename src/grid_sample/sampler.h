#pragma once

#include "stream/operation.h"
#include "tensorwarp/options.h"

namespace tensorwarp {

// grid_sample for shapes that have been checked, and an output that is not empty.
// `taps` is 1 for nearest, 2 for linear and 4 for cubic.
OperationPtr sampler(const TensorSpec& x, const TensorSpec& grid, TensorSpec output, size_t taps,
                     const GridSampleOptions& options);

}  // namespace tensorwarp
