// torch.nn.functional.interpolate on the CPU. Scales are its `scale_factor`.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/refusal.h"
#include "resize/conventions/library.h"
#include "resize/request.h"

namespace tensorwarp {
namespace {

struct Interpolation {
  Mode mode;
  bool align_corners;
  bool antialias;
  bool in_float32;  // The precision of the coordinates.

  double rounded(double value) const { return in_float32 ? to_float32(value) : value; }

  double step(const Extent& extent) const {
    if (align_corners) return extent.m > 1 ? rounded((extent.n - 1) / (extent.m - 1)) : 0;
    return rounded(extent.given_scale != 0 ? 1 / extent.given_scale : extent.n / extent.m);
  }

  Taps table(const Extent& extent) const {
    const double spacing = step(extent);
    const double stretch = antialias ? std::max(spacing, 1.0) : 1;
    const Filter filter =
        mode == Mode::bicubic ? Filter::cubic(antialias ? -0.5 : -0.75) : Filter::triangle();
    return tabulate(extent, [&](Taps& taps, double i) {
      const double center = (i + 0.5) * spacing;
      if (mode == Mode::nearest) {
        add_cell(taps, to_float32(i * spacing));
      } else if (mode == Mode::nearest_exact) {
        add_cell(taps, to_float32(center));
      } else if (mode == Mode::area) {
        const double begin = std::floor(i * extent.n / extent.m);
        const double end = std::ceil((i + 1) * extent.n / extent.m);
        add_overlaps(taps, begin, end, end - begin);
      } else if (antialias) {  // Here align_corners changes the step, and nothing else.
        taps.add_filtered(rounded(center) - 0.5, filter, stretch, Outside::drop);
      } else {
        taps.add_filtered(rounded(align_corners ? i * spacing : center - 0.5), filter, 1,
                          Outside::clamp);
      }
    });
  }
};

// For uint8 images PyTorch follows Pillow, but with the finest weights that fit in 16 bits.
Taps with_16_bit_weights(const Taps& exact) {
  double largest = 0;
  for (size_t i = 0; i < exact.output_length(); ++i) {
    for (const double weight : exact[i].weights) largest = std::max(largest, weight);
  }
  double unit = 1;
  while (unit < (1 << 22) && std::round(largest * unit * 2) < (1 << 15)) unit *= 2;

  Taps taps(exact.input_length());
  std::vector<double> weights;
  for (size_t i = 0; i < exact.output_length(); ++i) {
    weights.clear();
    for (const double weight : exact[i].weights)
      weights.push_back(std::round(weight * unit) / unit);
    taps.add(exact[i].first, weights);
  }
  return taps;
}

std::vector<size_t> spatial_axes(const TensorSpec& x, const ResizeOptions& options, Mode mode) {
  require(!options.axes.empty() || x.dims.size() >= 3, "x has rank ", x.dims.size(),
          "; when like is 'pytorch' it needs a rank of at least 3, or axes");
  std::vector<size_t> axes;
  for (size_t axis = 2; axis < x.dims.size(); ++axis) axes.push_back(axis);
  axes = requested_axes(x, options, std::move(axes));

  size_t count = axes.size();
  if (mode == Mode::linear) count = 1;
  if (mode == Mode::bilinear || mode == Mode::bicubic) count = 2;
  if (mode == Mode::trilinear) count = 3;
  require(axes.size() == count, "mode is ", mode, ", but the axes are ", axes,
          "; PyTorch has 'linear' for one, 'bilinear' and 'bicubic' for two, and 'trilinear' for "
          "three");
  return axes;
}

}  // namespace

Resampling resampling_like_pytorch(const TensorSpec& x, const ResizeOptions& options) {
  using enum Mode;
  const Mode mode =
      chosen_mode(x, options, {nearest, nearest_exact, linear, bilinear, trilinear, bicubic, area});
  const bool filters_image = mode == bilinear || mode == bicubic;
  const bool fixed_point = filters_image && x.type == Type::uint8;
  const bool filters = filters_image || mode == linear || mode == trilinear;
  const bool align_corners = options.align_corners.value_or(false);
  const bool antialias = options.antialias.value_or(false);
  require(filters || !align_corners, "alignCorners is true and mode is ", mode,
          "; PyTorch has it for the linear modes and 'bicubic'");
  require(filters_image || !antialias, "antialias is true and mode is ", mode,
          "; PyTorch has it for 'bilinear' and 'bicubic'");

  auto [resampling, extents] = draft_for(x, options, spatial_axes(x, options, mode), scaled_down);
  // Small images have a nearest kernel of their own. It is always in float32, and forgets the scale
  // of an axis whose length is kept or doubled.
  const bool picks = mode == nearest || mode == nearest_exact;
  const bool small_picks = picks && extents.size() == 2 && extents[0].m + extents[1].m <= 128;
  const bool in_float64 = fixed_point || (x.type == Type::float64 && !small_picks);
  const Interpolation how{mode, align_corners, antialias, !in_float64};
  // The other kernels copy an axis whose length is kept, whatever its scale.
  const bool always_scales = picks || (mode == bicubic && !antialias && !fixed_point);
  for (Extent& extent : extents) {
    const bool kept = extent.m == extent.n;
    if (small_picks && mode == nearest && (kept || extent.m == 2 * extent.n))
      extent.given_scale = 0;
    if (kept && (!always_scales || extent.scale() == 1)) continue;
    Taps taps = how.table(extent);
    if (fixed_point) taps = with_16_bit_weights(taps);
    resampling.axes.push_back({extent.axis, std::move(taps)});
  }
  if (fixed_point) resampling.rounding = Rounding::pillow;
  return std::move(resampling);
}

}  // namespace tensorwarp
