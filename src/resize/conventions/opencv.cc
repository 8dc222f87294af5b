// cv2.resize. Scales are its `fy` and `fx`.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "resize/conventions/library.h"

namespace tensorwarp {
namespace {

// Area mode comes here only when an axis grows, and is then linear with coordinates of its own.
double coordinate(const Extent& extent, Mode mode, double i) {
  const double scale = extent.scale();
  const double step = 1 / scale;
  if (mode != Mode::area) return (i + 0.5) * step - 0.5;
  const double left = std::floor(i * step);
  const double overhang = std::max(to_float32(i + 1 - (left + 1) * scale), 0.0);
  return left + (overhang - std::floor(overhang));
}

Taps real_taps(const Extent& extent, Mode mode, bool averages) {
  const double step = 1 / extent.scale();
  const Filter filter = mode == Mode::cubic      ? Filter::cubic(-0.75)
                        : mode == Mode::lanczos4 ? lanczos_filter(4)
                                                 : Filter::triangle();
  return tabulate(extent, [&](Taps& taps, double i) {
    if (mode == Mode::nearest) {
      add_cell(taps, i * step);
    } else if (averages) {
      const double end = std::min((i + 1) * step, extent.n);
      add_overlaps(taps, i * step, end, end - i * step);
    } else {
      const double position = coordinate(extent, mode, i);
      taps.add_filtered(mode == Mode::lanczos4 ? to_float32(position) : position, filter, 1,
                        Outside::clamp);
    }
  });
}

// Linear weights in 11 bits.
AxisResampling fixed_point_axis(const Extent& extent, Mode mode, bool vertical) {
  const auto rounded = [](double weight) { return std::nearbyint(weight * 2048) / 2048; };
  std::vector<double> first_weights;
  Taps table = tabulate(extent, [&](Taps& taps, double i) {
    const double exact = coordinate(extent, mode, i);
    const double position = mode == Mode::area ? exact : to_float32(exact);
    const double left = std::floor(position);
    const double fraction = to_float32(position - left);
    const std::array weights = {rounded(to_float32(1 - fraction)), rounded(fraction)};
    if (vertical) first_weights.push_back(weights[0]);
    if (left < 0 || left >= extent.n - 1) {
      add_cell(taps, left);
    } else {
      taps.add(static_cast<size_t>(left), weights);
    }
  });
  return {.axis = extent.axis, .taps = std::move(table), .first_weights = std::move(first_weights)};
}

}  // namespace

Resampling resampling_like_opencv(const TensorSpec& x, const ResizeOptions& options) {
  using enum Mode;
  const Mode mode = chosen_mode(x, options, {linear, nearest, cubic, area, lanczos4});
  auto [resampling, extents] = draft_for(x, options, image_axes(x, options, 0), scaled_to_even);
  if (extents.empty() || resampling.output == x) return std::move(resampling);

  const bool averages = mode == area && extents[0].scale() <= 1 && extents[1].scale() <= 1;
  if (x.type == Type::uint8 && (mode == linear || (mode == area && !averages))) {
    resampling.rounding = Rounding::opencv;
    resampling.axes.push_back(fixed_point_axis(extents[0], mode, false));
    resampling.axes.push_back(fixed_point_axis(extents[1], mode, true));
  } else {
    for (const Extent& extent : extents) {
      if (extent.scale() == 1) continue;
      resampling.axes.push_back({extent.axis, real_taps(extent, mode, averages)});
    }
  }
  return std::move(resampling);
}

}  // namespace tensorwarp
