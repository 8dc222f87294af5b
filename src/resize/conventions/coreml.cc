// Core ML's Upsample layer, which takes scales, and its ResizeBilinear layer, which takes sizes,
// as coremltools' NeuralNetwork.proto specifies them. Coordinates depend on the two lengths alone.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/refusal.h"
#include "resize/conventions/library.h"

namespace tensorwarp {
namespace {

// A model holds its fractional scaling factors as floats.
double scaled_in_float32(double length, double scale) {
  return std::floor(scale == std::floor(scale) ? length * scale
                                               : to_float32(length * to_float32(scale)));
}

double coordinate(const Extent& extent, SamplingMode sampling, double i) {
  const double last = extent.n - 1;
  if (sampling == SamplingMode::upsample) return i * extent.n / extent.m;
  if (sampling == SamplingMode::roi_align) return (i + 0.5) * std::max(last, 1.0) / extent.m;
  if (extent.m > 1) return i * last / (extent.m - 1);
  return sampling == SamplingMode::align_endpoints ? last / 2 : 0;
}

}  // namespace

Resampling resampling_like_coreml(const TensorSpec& x, const ResizeOptions& options) {
  const bool nearest = chosen_mode(x, options, {Mode::nearest, Mode::bilinear}) == Mode::nearest;
  require(!nearest || !options.sampling_mode,
          "samplingMode is given and mode is 'nearest'; Core ML has it for 'bilinear'");
  // Each layer's own default.
  const SamplingMode sampling = options.sampling_mode.value_or(
      nearest || options.sizes.empty() ? SamplingMode::upsample
                                       : SamplingMode::strict_align_endpoints);

  auto [resampling, extents] = draft_for(x, options, image_axes(x, options, -2), scaled_in_float32);
  const Filter filter = Filter::triangle();
  for (const Extent& extent : extents) {
    const double scale = extent.scale();
    require(!nearest || scale == std::floor(scale), "axis ", extent.axis, " is scaled by ", scale,
            "; Core ML's 'nearest' takes only whole scales");
    if (extent.m == extent.n && sampling != SamplingMode::roi_align) continue;
    const auto add = [&](Taps& taps, double i) {
      const double position = coordinate(extent, sampling, i);
      if (nearest) {
        add_cell(taps, position);
      } else {
        taps.add_filtered(position, filter, 1, Outside::clamp);
      }
    };
    resampling.axes.push_back({extent.axis, tabulate(extent, add)});
  }
  return std::move(resampling);
}

}  // namespace tensorwarp
