// The steps that the image functions have in common.
#pragma once

#include <cstddef>

#include "image/geometry.h"
#include "kernels/pixels.h"
#include "resize/resampling.h"
#include "stream/stage.h"
#include "tensorwarp/image.h"

namespace tensorwarp {

// `convention`, with an image function's own defaults filled in.
Convention or_default(Convention convention, Like like, Mode mode);

// A resize of the first two axes of `x`.
Resampling resampling_to(Size size, const TensorSpec& x, const Convention& convention);

// The table of an axis, which picks each sample in turn if the axis does not change.
Taps taps_along(const Resampling& resampling, size_t axis);
// The table that picks `span` of an axis, repeating the ends where it reaches past them.
Taps picking(Span span, size_t input_length);
// One table that does what `first` and then `second` do.
Taps composed(const Taps& first, const Taps& second);

// Part of the operator's first input, which is an image.
StagePtr cropped_input(const TensorSpec& image, const Rectangle& crop);
// Each pixel of `source` made into `bytes` bytes by `kernel`.
StagePtr mapped_pixels(const char* name, StagePtr source, PixelKernel* kernel, size_t bytes);

}  // namespace tensorwarp
