#include <algorithm>
#include <cmath>
#include <set>

#include "reference/axis.h"
#include "reference/fraction.h"
#include "reference/reference.h"
#include "reference/window.h"

namespace tensorwarp::reference {
namespace {

constexpr Fraction kHalf(1, 2);

// One resized axis, from n samples to m.
struct Axis {
  size_t index = 0;
  int64_t n = 0;
  int64_t m = 0;
  Fraction scale = 1;
  Fraction unrounded_length = 0;
  Fraction roi_start = 0;
  Fraction roi_end = 1;

  bool unchanged() const { return scale == 1 && m == n && roi_start == 0 && roi_end == 1; }
};

Mode mode_of(const ResizeOptions& options) { return options.mode.value_or(Mode::nearest); }

bool crops(const ResizeOptions& options) {
  return options.coordinate_transformation_mode == CoordinateMode::tf_crop_and_resize;
}

// Each of the next four fills in part of `axes`, or returns false for a bad argument.

bool read_axes(std::vector<Axis>& axes, const Dims& dims, const ResizeOptions& options) {
  Dims listed = options.axes;
  if (listed.empty()) {
    for (int64_t axis = 0; axis < std::ssize(dims); ++axis) listed.push_back(axis);
  }
  std::set<size_t> seen;
  for (const int64_t axis : listed) {
    const std::optional<size_t> index = axis_from_front(axis, dims);
    if (!index || !seen.insert(*index).second) return false;
    axes.push_back({.index = *index, .n = dims[*index]});
  }
  return true;
}

bool read_scales(std::vector<Axis>& axes, const ResizeOptions& options) {
  if (options.scales.size() != axes.size()) return false;
  for (size_t k = 0; k < axes.size(); ++k) {
    Axis& axis = axes[k];
    const auto scale = static_cast<float>(options.scales[k]);
    if (!std::isfinite(scale) || scale <= 0) return false;
    axis.m = scale == 1 ? axis.n : static_cast<int64_t>(static_cast<float>(axis.n) * scale);
    axis.scale = Fraction::meant_by(scale);
    axis.unrounded_length = axis.scale * axis.n;
  }
  return true;
}

bool read_sizes(std::vector<Axis>& axes, const ResizeOptions& options) {
  if (options.sizes.size() != axes.size()) return false;
  const auto policy = options.keep_aspect_ratio_policy.value_or(AspectRatioPolicy::stretch);
  std::set<Fraction> scales;
  for (size_t k = 0; k < axes.size(); ++k) {
    Axis& axis = axes[k];
    axis.m = options.sizes[k];
    if (axis.m < 0) return false;
    if (axis.n == 0 && (axis.m > 0 || policy != AspectRatioPolicy::stretch)) return false;
    if (axis.n > 0) axis.scale = Fraction(axis.m, axis.n);
    scales.insert(axis.scale);
  }
  for (Axis& axis : axes) {
    if (policy != AspectRatioPolicy::stretch) {
      axis.scale = policy == AspectRatioPolicy::not_larger ? *scales.begin() : *scales.rbegin();
      axis.m = (axis.scale * axis.n + kHalf).floor();
    }
    axis.unrounded_length = axis.m;
  }
  return true;
}

bool read_roi(std::vector<Axis>& axes, const ResizeOptions& options) {
  if (!crops(options) || options.roi.empty()) return true;
  if (options.roi.size() != 2 * axes.size()) return false;
  for (size_t k = 0; k < axes.size(); ++k) {
    const auto start = static_cast<float>(options.roi[k]);
    const auto end = static_cast<float>(options.roi[axes.size() + k]);
    if (!std::isfinite(start) || !std::isfinite(end)) return false;
    axes[k].roi_start = Fraction::meant_by(start);
    axes[k].roi_end = Fraction::meant_by(end);
  }
  return true;
}

// The axes that change. Those that shrink come first, which keeps every intermediate small.
std::optional<std::vector<Axis>> changed_axes(const Dims& dims, const ResizeOptions& options) {
  const Mode mode = mode_of(options);
  if (mode != Mode::nearest && mode != Mode::linear && mode != Mode::cubic) return {};
  if (mode == Mode::nearest && options.antialias == true) return {};
  if (options.sizes.empty() == options.scales.empty()) return {};

  std::vector<Axis> axes;
  const auto read_lengths = options.sizes.empty() ? read_scales : read_sizes;
  if (!read_axes(axes, dims, options) || !read_lengths(axes, options)) return {};
  if (!read_roi(axes, options)) return {};
  std::erase_if(axes, [](const Axis& axis) { return axis.unchanged(); });
  std::stable_partition(axes.begin(), axes.end(), [](const Axis& axis) { return axis.m < axis.n; });
  return axes;
}

Fraction coordinate(const Axis& axis, Fraction i, const ResizeOptions& options) {
  const Fraction last = axis.n - 1;
  switch (options.coordinate_transformation_mode.value_or(CoordinateMode::half_pixel)) {
    case CoordinateMode::asymmetric:
      return i / axis.scale;
    case CoordinateMode::tf_half_pixel_for_nn:
      return (i + kHalf) / axis.scale;
    case CoordinateMode::half_pixel_symmetric:
      return last / 2 + (i - Fraction(axis.m - 1, 2)) / axis.scale;
    case CoordinateMode::align_corners:
      return axis.m == 1 ? 0 : i * last / (axis.unrounded_length - 1);
    case CoordinateMode::tf_crop_and_resize: {
      const Fraction t = axis.m == 1 ? kHalf : i / (axis.m - 1);
      return (axis.roi_start + t * (axis.roi_end - axis.roi_start)) * last;
    }
    case CoordinateMode::pytorch_half_pixel:
      if (axis.m == 1) return 0;
      [[fallthrough]];
    default:
      return (i + kHalf) / axis.scale - kHalf;
  }
}

Window nearest_window(const Axis& axis, Fraction c, NearestMode mode) {
  int64_t index = (c - kHalf).ceil();
  if (mode == NearestMode::round_prefer_ceil) index = (c + kHalf).floor();
  if (mode == NearestMode::floor) index = c.floor();
  if (mode == NearestMode::ceil) index = c.ceil();
  return {{std::clamp<int64_t>(index, 0, axis.n - 1), 1}};
}

Window filter_window(const Axis& axis, Fraction c, const ResizeOptions& options) {
  const bool linear = mode_of(options) == Mode::linear;
  const double a = static_cast<float>(options.cubic_coeff_a.value_or(-0.75));
  const Fraction stretch = options.antialias == true && axis.scale < 1 ? 1 / axis.scale : 1;
  const Fraction reach = stretch * (linear ? 1 : 2);
  const int64_t last = (c + reach).floor();

  Window window;
  double total = 0;
  for (int64_t j = (c - reach).floor() + 1; j <= last; ++j) {
    const int64_t index = std::clamp<int64_t>(j, 0, axis.n - 1);
    if (index != j && options.exclude_outside == true) continue;
    const double distance = ((j - c) / stretch).value();
    const double weight = linear ? triangle(distance) : cubic(distance, a);
    add_tap(window, index, weight);
    total += weight;
  }
  if (total == 0) return nearest_window(axis, c, NearestMode::round_prefer_ceil);
  for (Tap& tap : window) tap.weight /= total;
  return window;
}

// The window of each output. An extrapolated output has an empty one.
std::vector<Window> windows_of(const Axis& axis, const ResizeOptions& options) {
  const NearestMode rounding = options.nearest_mode.value_or(NearestMode::round_prefer_floor);
  std::vector<Window> windows;
  for (int64_t i = 0; i < axis.m; ++i) {
    const Fraction c = coordinate(axis, i, options);
    if (crops(options) && (c < 0 || axis.n - 1 < c)) {
      windows.emplace_back();
    } else if (mode_of(options) == Mode::nearest) {
      windows.push_back(nearest_window(axis, c, rounding));
    } else {
      windows.push_back(filter_window(axis, c, options));
    }
  }
  return windows;
}

std::vector<Window> transposed(const std::vector<Window>& windows, int64_t n) {
  std::vector<Window> columns(static_cast<size_t>(n));
  int64_t i = 0;
  for (const Window& window : windows) {
    for (const Tap& tap : window) {
      columns[static_cast<size_t>(tap.index)].push_back({i, tap.weight, tap.fragile});
    }
    ++i;
  }
  return columns;
}

// The most by which `windows` can magnify the data, and with it the data's rounding.
double gain(const std::vector<Window>& windows) {
  double largest = 1;
  for (const Window& window : windows) {
    double sum = 0;
    for (const Tap& tap : window) sum += std::abs(tap.weight);
    largest = std::max(largest, sum);
  }
  return largest;
}

Estimates exact_values(const Array& x) {
  Estimates y{x.spec, {}};
  for (const double value : x.values()) y.elements.push_back({value});
  return y;
}

Estimates filter(const Estimates& x, size_t axis, const std::vector<Window>& windows) {
  Estimates y{x.spec, {}};
  y.spec.dims[axis] = std::ssize(windows);
  y.elements.resize(count(y.spec.dims));
  for_each_line(x.spec.dims, y.spec.dims, axis, [&](Line from, Line to) {
    int64_t i = 0;
    for (const Window& window : windows) {
      Estimate& sum = y.elements[to[i++]];
      for (const Tap& tap : window) accumulate(sum, tap, x.elements[from[tap.index]]);
    }
  });
  return y;
}

// Calls fill(position, value) for each output that lies outside the input on any axis.
template <typename Fill>
void extrapolate(const Dims& dims, const std::vector<Axis>& axes, const ResizeOptions& options,
                 const Fill& fill) {
  if (!crops(options)) return;
  const double value = static_cast<float>(options.extrapolation_value.value_or(0));
  for (const Axis& axis : axes) {
    int64_t i = 0;
    for (const Window& window : windows_of(axis, options)) {
      if (window.empty()) {
        for_each_line(dims, dims, axis.index, [&](Line, Line line) { fill(line[i], value); });
      }
      ++i;
    }
  }
}

Array resize_by_copying(Array x, const std::vector<Axis>& axes, const ResizeOptions& options) {
  for (const Axis& axis : axes) {
    std::vector<int64_t> sources;
    for (const Window& window : windows_of(axis, options)) {
      sources.push_back(window.empty() ? 0 : window[0].index);
    }
    x = take(x, axis.index, sources);
  }
  extrapolate(x.spec.dims, axes, options, [&](size_t at, double value) { x.set(at, value); });
  return x;
}

}  // namespace

std::optional<Dims> resized_dims(const Dims& dims, const ResizeOptions& options) {
  const auto axes = changed_axes(dims, options);
  if (!axes) return {};
  Dims resized = dims;
  for (const Axis& axis : *axes) resized[axis.index] = axis.m;
  return resized;
}

std::optional<Answer> resize(const Array& x, const ResizeOptions& options) {
  const auto axes = changed_axes(x.spec.dims, options);
  const bool nearest = mode_of(options) == Mode::nearest;
  if (!axes || (x.spec.type == Type::boolean && !nearest)) return {};
  if (nearest || axes->empty()) return resize_by_copying(x, *axes, options);

  Estimates y = exact_values(x);
  for (const Axis& axis : *axes) y = filter(y, axis.index, windows_of(axis, options));
  const double slack = slack_for(x);
  for (Estimate& element : y.elements) element.slack = slack;
  extrapolate(y.spec.dims, *axes, options,
              [&](size_t at, double value) { y.elements[at] = {value}; });
  return y;
}

std::optional<Answer> resize_grad(const Array& dy, const Dims& input_dims,
                                  const ResizeOptions& options) {
  auto axes = changed_axes(input_dims, options);
  if (!axes || !is_floating(dy.spec.type)) return {};
  if (resized_dims(input_dims, options) != dy.spec.dims) return {};

  std::reverse(axes->begin(), axes->end());
  Estimates dx = exact_values(dy);
  double slack = slack_for(dy);
  for (const Axis& axis : *axes) {
    const std::vector<Window> windows = transposed(windows_of(axis, options), axis.n);
    dx = filter(dx, axis.index, windows);
    slack *= gain(windows);
  }
  for (Estimate& element : dx.elements) element.slack = slack;
  return dx;
}

}  // namespace tensorwarp::reference
