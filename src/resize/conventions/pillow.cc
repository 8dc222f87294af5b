// PIL.Image.resize, without `box` or `reducing_gap`. Scales are those of ImageOps.scale.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "resize/conventions/library.h"

namespace tensorwarp {
namespace {

double hamming_weight(double d) {
  if (d == 0) return 1;
  // Pillow's constants are floats.
  return std::abs(d) < 1 ? sinc(d) * (0.54F + 0.46F * std::cos(d * std::numbers::pi)) : 0;
}

Filter filter_for(Mode mode) {
  if (mode == Mode::box) return {0.5, [](double d) { return d > -0.5 && d <= 0.5 ? 1.0 : 0.0; }};
  if (mode == Mode::hamming) return {1, hamming_weight};
  if (mode == Mode::lanczos) return lanczos_filter(3);
  return mode == Mode::bicubic ? Filter::cubic(-0.5) : Filter::triangle();
}

Taps nearest_taps(const Extent& extent) {
  const double step = extent.n / extent.m;
  // A running sum, whose rounding errors move a pick in about a third of all shapes.
  double position = step / 2;
  return tabulate(extent, [&](Taps& taps, double /*i*/) {
    add_cell(taps, position);
    position += step;
  });
}

// Not add_filtered(): a sample on the very edge of a box must fall on the side that Pillow's
// rounding puts it.
Taps filtered_taps(const Extent& extent, const Filter& filter) {
  const double step = extent.n / extent.m;
  const double stretch = std::max(step, 1.0);
  const double support = filter.radius * stretch;
  const double shrink = 1 / stretch;
  std::vector<double> weights;
  return tabulate(extent, [&](Taps& taps, double i) {
    const double center = (i + 0.5) * step;
    const auto first = static_cast<size_t>(std::max(center - support + 0.5, 0.0));
    const auto end = static_cast<size_t>(std::min(center + support + 0.5, extent.n));
    double sum = 0;
    weights.clear();
    for (size_t j = first; j < end; ++j) {
      sum += weights.emplace_back(filter.weight((static_cast<double>(j) - center + 0.5) * shrink));
    }
    if (sum != 0) {
      for (double& weight : weights) weight /= sum;
    }
    taps.add(first, weights);
  });
}

}  // namespace

Resampling resampling_like_pillow(const TensorSpec& x, const ResizeOptions& options) {
  using enum Mode;
  const Mode mode = chosen_mode(x, options, {bicubic, nearest, box, bilinear, hamming, lanczos});
  auto [resampling, extents] = draft_for(x, options, image_axes(x, options, 0), scaled_to_even);
  if (extents.empty()) return std::move(resampling);

  // The width goes first, unless a very tall image is getting shorter.
  if (extents[1].n > 100 * extents[0].n && extents[1].m < extents[1].n) {
    std::swap(extents[0], extents[1]);
  }
  for (const Extent& extent : extents) {
    if (extent.m == extent.n) continue;
    resampling.axes.push_back({extent.axis, mode == nearest
                                                ? nearest_taps(extent)
                                                : filtered_taps(extent, filter_for(mode))});
  }
  if (x.type == Type::uint8 && mode != nearest) resampling.rounding = Rounding::pillow;
  return std::move(resampling);
}

}  // namespace tensorwarp
