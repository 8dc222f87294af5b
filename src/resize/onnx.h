#pragma once

#include "resize/resampling.h"

namespace tensorwarp {

// ONNX Resize-19.
Resampling resampling_like_onnx(const TensorSpec& x, const ResizeOptions& options);

}  // namespace tensorwarp
