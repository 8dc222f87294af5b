// A model's output, resized to the pixels of the image that it describes.
#pragma once

#include <array>
#include <cstddef>

#include "image/geometry.h"
#include "stream/stage.h"
#include "tensorwarp/image.h"

namespace tensorwarp {

struct Scores {
  // float32 [rows][channels][columns], so that one read has all that a row of pixels needs.
  // Null if the model saw none of the pixels.
  StagePtr stage;
  size_t channels;
  std::array<Span, 2> seen;  // The rows and columns of the image that it covers.
};

// Reads the operator's first input, `x`, for an image of `size`.
Scores scores_for(const TensorSpec& x, Size size, const MaskToImageOptions& options);

}  // namespace tensorwarp
