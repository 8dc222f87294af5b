#include "resize/conventions/library.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/refusal.h"
#include "core/shape.h"
#include "resize/request.h"

namespace tensorwarp {

Mode chosen_mode(const TensorSpec& x, const ResizeOptions& options,
                 std::initializer_list<Mode> modes) {
  const Mode mode = options.mode.value_or(*modes.begin());
  require(std::ranges::contains(modes, mode), "mode is ", mode, "; when like is ", options.like,
          " it must be one of ", modes);
  require(x.type != Type::boolean || mode == Mode::nearest || mode == Mode::nearest_exact,
          "mode is ", mode, "; a bool tensor needs 'nearest'");
  return mode;
}

std::vector<size_t> image_axes(const TensorSpec& x, const ResizeOptions& options, int64_t height) {
  const auto rank = std::ssize(x.dims);
  const int64_t least_rank = height < 0 ? -height : height + 2;
  require(!options.axes.empty() || rank >= least_rank, "x has rank ", rank, "; when like is ",
          options.like, " it needs a rank of at least ", least_rank, ", or axes");
  require(options.axes.empty() || options.axes.size() == 2, "axes is ", options.axes,
          "; when like is ", options.like, " it must name two, the height and the width");
  const auto first = static_cast<size_t>(height < 0 ? rank + height : height);
  return requested_axes(x, options, {first, first + 1});
}

Draft draft_for(const TensorSpec& x, const ResizeOptions& options, const std::vector<size_t>& axes,
                double (*scaled)(double length, double scale)) {
  std::vector<int64_t> lengths = options.sizes;
  for (size_t k = 0; k < options.scales.size(); ++k) {
    const auto length = static_cast<double>(x.dims[axes[k]]);
    lengths.push_back(checked_length(scaled(length, options.scales[k])));
  }
  Draft draft{empty_resampling(x, axes, lengths), {}};
  if (product(draft.resampling.output.dims) == 0) return draft;

  for (size_t axis = x.dims.size(); axis-- > 0;) {
    const auto k = static_cast<size_t>(std::ranges::find(axes, axis) - axes.begin());
    if (k == axes.size()) continue;
    draft.extents.push_back({axis, static_cast<double>(x.dims[axis]),
                             static_cast<double>(lengths[k]),
                             options.scales.empty() ? 0 : options.scales[k]});
  }
  return draft;
}

double scaled_down(double length, double scale) { return std::floor(length * scale); }
double scaled_to_even(double length, double scale) { return std::nearbyint(length * scale); }

void add_cell(Taps& taps, double position) {
  taps.add_pick(static_cast<int64_t>(std::floor(position)));
}

void add_overlaps(Taps& taps, double begin, double end, double width) {
  // The last cell reaches on for ever, which catches a bound that rounding has pushed outside.
  const size_t last = taps.input_length() - 1;
  const size_t first = std::min(static_cast<size_t>(begin), last);
  std::vector<double> weights;
  for (size_t j = first; begin < end; ++j) {
    const double edge = j == last ? end : std::min(static_cast<double>(j + 1), end);
    weights.push_back((edge - begin) / width);
    begin = edge;
  }
  if (weights.empty()) weights.push_back(1);
  taps.add(first, weights);
}

double sinc(double x) {
  const double angle = x * std::numbers::pi;
  return x == 0 ? 1 : std::sin(angle) / angle;
}

Filter lanczos_filter(double lobes) {
  return {lobes, [lobes](double d) { return std::abs(d) < lobes ? sinc(d) * sinc(d / lobes) : 0; }};
}

}  // namespace tensorwarp
