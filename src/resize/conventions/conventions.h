// Other libraries' ways to resize, each reduced to tap tables.
#pragma once

#include "resize/resampling.h"
#include "tensorwarp/options.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// Refuses any option that the library named by `options.like` does not have.
void refuse_foreign_options(const ResizeOptions& options);

// `options.like` must be one of the enum's values.
Resampling resampling_like(const TensorSpec& x, const ResizeOptions& options);

}  // namespace tensorwarp
