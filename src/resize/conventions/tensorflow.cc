// tf.image.resize of TensorFlow 2, and the two resizes of TensorFlow.js, which descend from
// TensorFlow 1's. Both work out coordinates in float32, and neither has scales of its own.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/refusal.h"
#include "resize/conventions/library.h"

namespace tensorwarp {
namespace {

constexpr int64_t kHeightAxis = -3;

// The ResizeNearestNeighbor, ResizeBilinear, ResizeBicubic and ResizeArea operations.
Taps plain_taps(const Extent& extent, Mode mode, bool align_corners, bool half_pixel_centers) {
  const double ends = align_corners && extent.m > 1 ? 1 : 0;
  const double step = to_float32((extent.n - ends) / (extent.m - ends));
  const double shift = half_pixel_centers ? 0.5 : 0;
  const Filter filter = mode == Mode::bicubic ? Filter::cubic(-0.5) : Filter::triangle();
  return tabulate(extent, [&](Taps& taps, double i) {
    const double position = to_float32((i + shift) * step);
    const double coordinate = to_float32((i + shift) * step - shift);  // A fused multiply-add.
    if (mode == Mode::nearest) {
      add_cell(taps, align_corners ? position + 0.5 : position);
    } else if (mode == Mode::area) {
      const double begin = to_float32(i * step);
      const double end = to_float32((i + 1) * step);
      // A span strictly inside one cell counts as a whole step, however its ends were rounded.
      if (std::floor(begin) < begin && end < std::floor(begin) + 1) return add_cell(taps, begin);
      add_overlaps(taps, begin, end, step);
    } else if (mode == Mode::bicubic) {  // The weights come from a table of 1024 phases.
      taps.add_filtered(std::nearbyint(coordinate * 1024) / 1024, filter, 1, Outside::drop);
    } else {
      taps.add_filtered(coordinate, filter, 1, Outside::clamp);
    }
  });
}

// TensorFlow.js's wasm backend leaves this to XNNPACK, which adds the half pixel last.
Taps half_pixel_taps(const Extent& extent) {
  const double step = to_float32(extent.n / extent.m);
  const double offset = to_float32(step / 2 - 0.5);
  const Filter filter = Filter::triangle();
  return tabulate(extent, [&](Taps& taps, double i) {
    taps.add_filtered(to_float32(to_float32(i * step) + offset), filter, 1, Outside::clamp);
  });
}

// The ScaleAndTranslate operation.
Taps scaled_taps(const Extent& extent, Mode mode, bool antialias) {
  const double step = to_float32(1 / to_float32(extent.m / extent.n));
  const double stretch = antialias ? std::max(step, 1.0) : 1;
  const Filter filter = mode == Mode::bilinear  ? Filter::triangle()
                        : mode == Mode::bicubic ? Filter::cubic(-0.5)
                                                : lanczos_filter(mode == Mode::lanczos3 ? 3 : 5);
  return tabulate(extent, [&](Taps& taps, double i) {
    taps.add_filtered(to_float32((i + 0.5) * step) - 0.5, filter, stretch, Outside::drop);
  });
}

Resampling image_resampling(const TensorSpec& x, const ResizeOptions& options, const auto& table) {
  auto [resampling, extents] =
      draft_for(x, options, image_axes(x, options, kHeightAxis), scaled_down);
  for (const Extent& extent : extents) {
    if (extent.m != extent.n) resampling.axes.push_back({extent.axis, table(extent)});
  }
  return std::move(resampling);
}

}  // namespace

Resampling resampling_like_tensorflow(const TensorSpec& x, const ResizeOptions& options) {
  using enum Mode;
  const Mode mode = chosen_mode(x, options, {bilinear, nearest, bicubic, area, lanczos3, lanczos5});
  // TensorFlow accepts antialias with every mode, and ignores it for these two.
  const bool antialias = options.antialias.value_or(false) && mode != nearest && mode != area;
  return image_resampling(x, options, [&](const Extent& extent) {
    return antialias || mode == lanczos3 || mode == lanczos5
               ? scaled_taps(extent, mode, antialias)
               : plain_taps(extent, mode, false, true);
  });
}

Resampling resampling_like_tfjs(const TensorSpec& x, const ResizeOptions& options) {
  const Mode mode = chosen_mode(x, options, {Mode::bilinear, Mode::nearest});
  const bool align_corners = options.align_corners.value_or(false);
  const bool half_pixel_centers = options.half_pixel_centers.value_or(false);
  require(!align_corners || !half_pixel_centers,
          "alignCorners and halfPixelCenters are both true; TensorFlow.js allows only one");
  return image_resampling(x, options, [&](const Extent& extent) {
    if (half_pixel_centers && mode == Mode::bilinear) return half_pixel_taps(extent);
    return plain_taps(extent, mode, align_corners, half_pixel_centers);
  });
}

}  // namespace tensorwarp
