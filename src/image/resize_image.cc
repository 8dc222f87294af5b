#include <algorithm>
#include <utility>

#include "image/steps.h"
#include "kernels/kernels.h"
#include "resize/pipeline.h"
#include "stream/operation.h"

namespace tensorwarp {
namespace {

// Copies need no weighing. Pillow weighs with every filter but nearest, even one that only copies.
bool mixes_pixels(const Resampling& resampling) {
  return std::ranges::any_of(resampling.axes, [&](const AxisResampling& axis) {
    return resampling.rounding == Rounding::pillow || !axis.taps.only_picks();
  });
}

}  // namespace

Result<Plan> plan_resize_image(const TensorSpec& image, const ResizeImageOptions& options) {
  return make_plan("resize_image", {&image, 1}, [&] {
    const Rectangle crop = checked_crop(options.crop, size_of_image(image));
    const Size size = checked_size("the output", {options.width, options.height});
    Resampling resampling =
        resampling_to(size, image_spec({crop.width, crop.height}),
                      or_default(options.convention, Like::pillow, Mode::bicubic));

    const PixelKernels& pixels = *kernels().pixels;
    const bool weighs = options.premultiply && mixes_pixels(resampling);
    StagePtr stage = cropped_input(image, crop);
    if (weighs) stage = mapped_pixels("premultiply", stage, pixels.premultiply, kPixelBytes);
    stage = resampled(stage, std::move(resampling));
    if (weighs) stage = mapped_pixels("unpremultiply", stage, pixels.unpremultiply, kPixelBytes);
    return drain(stage, image_spec(size));
  });
}

}  // namespace tensorwarp
