// Sizes, crops and fits: where an image goes, with no pixels involved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tensorwarp/image.h"

namespace tensorwarp {

// Along one axis: `length` pixels, starting at `first`.
struct Span {
  int64_t first;
  int64_t length;

  int64_t end() const { return first + length; }
};

// Axis 0 is the height and 1 the width, as in an image's dims.
inline Span span_of(const Rectangle& rectangle, size_t axis) {
  return axis == 0 ? Span{rectangle.y, rectangle.height} : Span{rectangle.x, rectangle.width};
}
inline int64_t length_of(Size size, size_t axis) { return axis == 0 ? size.height : size.width; }

// The part of `span` within [0, length).
Span clipped(Span span, int64_t length);

// These refuse what no image can have. `what` names it in the message.
Size checked_size(std::string_view what, Size size);
Size size_of_image(const TensorSpec& image);
Rectangle checked_crop(const std::optional<Rectangle>& crop, Size image);
void check_placement(const Placement& placement);

TensorSpec image_spec(Size size);

Placement placement_for(Size image, const ImageToTensorOptions& options);

}  // namespace tensorwarp
