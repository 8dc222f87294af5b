// Output lengths and source coordinates of ONNX Resize. Every decision is made as if in exact
// arithmetic: coordinates are fractions of whole numbers, which doubles hold exactly.
#include "resize/onnx.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/refusal.h"
#include "core/shape.h"
#include "resize/request.h"

namespace tensorwarp {
namespace {

struct Fraction {
  double top;
  double bottom;

  double value() const { return top / bottom; }
};

// What a float32 in a model stands for: the first continued-fraction convergent that rounds back to
// it. So 0.6 is 3/5.
Fraction meant_by(double option) {
  const float target = std::abs(static_cast<float>(option));
  Fraction rest = {target, 1};
  Fraction previous = {0, 1};
  Fraction current = {1, 0};
  do {
    const double remainder = std::fmod(rest.top, rest.bottom);
    const double whole = std::round((rest.top - remainder) / rest.bottom);
    previous = std::exchange(
        current, {whole * current.top + previous.top, whole * current.bottom + previous.bottom});
    rest = {rest.bottom, remainder};
  } while (static_cast<float>(current.value()) != target && rest.bottom != 0);
  return {std::copysign(current.top, option), current.bottom};
}

struct Axis {
  double n;  // Input length.
  double m;  // Output length.
  Fraction scale;
  Fraction span;  // The length that align_corners aligns: unrounded when it comes from `scales`.
  Fraction low = {0, 1};
  Fraction high = {1, 1};

  bool unchanged() const {
    return m == n && scale.value() == 1 && low.top == 0 && high.value() == 1;
  }
};

// Output i lies at (slope * i + offset) / divisor.
struct Line {
  double slope;
  double offset;
  double divisor;
};

Line line_of(const Axis& axis, CoordinateMode mode) {
  using enum CoordinateMode;
  const auto [n, m, scale, span, low, high] = axis;
  const auto [p, q] = scale;
  if (m == 1 && (mode == pytorch_half_pixel || mode == align_corners)) return {0, 0, 1};
  if (mode == asymmetric) return {q, 0, p};
  if (mode == tf_half_pixel_for_nn) return {2 * q, q, 2 * p};
  if (mode == half_pixel_symmetric) return {2 * q, (n - 1) * p - (m - 1) * q, 2 * p};
  if (mode == align_corners) return {(n - 1) * span.bottom, 0, span.top - span.bottom};
  if (mode != tf_crop_and_resize) return {2 * q, q - p, 2 * p};
  const double from = low.top * high.bottom * (n - 1);
  const double to = high.top * low.bottom * (n - 1);
  const double divisor = low.bottom * high.bottom;
  return m == 1 ? Line{0, from + to, 2 * divisor}
                : Line{to - from, from * (m - 1), divisor * (m - 1)};
}

struct Coordinate {
  double whole;
  double fraction;  // In [0, 1).
};

Coordinate coordinate_of(const Line& line, double output) {
  const double top = line.slope * output + line.offset;
  if (std::abs(line.slope * output) + std::abs(line.offset) + line.divisor < 0x1p52) {
    const double whole = std::floor(top / line.divisor);
    return {whole, (top - whole * line.divisor) / line.divisor};
  }
  // The numbers outgrew a double, so ties are recognised by being near.
  const double rough = top / line.divisor;
  const double tie = std::round(2 * rough) / 2;
  const double value = std::abs(rough - tie) < 1e-9 + 1e-15 * std::abs(tie) ? tie : rough;
  return {std::floor(value), value - std::floor(value)};
}

bool rounds_up(double fraction, NearestMode mode) {
  using enum NearestMode;
  if (mode == round_prefer_floor) return fraction > 0.5;
  if (mode == round_prefer_ceil) return fraction >= 0.5;
  return mode == ceil && fraction > 0;
}

// The options that shape the taps, with their defaults.
struct Method {
  explicit Method(const ResizeOptions& options)
      : mode(options.mode.value_or(Mode::nearest)),
        coordinates(options.coordinate_transformation_mode.value_or(CoordinateMode::half_pixel)),
        nearest(options.nearest_mode.value_or(NearestMode::round_prefer_floor)),
        antialias(options.antialias.value_or(false)),
        outside(options.exclude_outside.value_or(false) ? Outside::drop : Outside::clamp),
        filter(Filter::triangle()) {
    require(mode == Mode::nearest || mode == Mode::linear || mode == Mode::cubic, "mode is ", mode,
            "; without `like` it must be one of 'nearest', 'linear', 'cubic'");
    require_known("coordinateTransformationMode", coordinates);
    require_known("nearestMode", nearest);
    require(!antialias || mode != Mode::nearest,
            "antialias is true, which needs mode 'linear' or 'cubic'; mode is 'nearest'");
    if (mode != Mode::cubic) return;
    const double a = static_cast<float>(options.cubic_coeff_a.value_or(-0.75));
    require(std::isfinite(a), "cubicCoeffA is ", a, "; it must be a finite float32");
    filter = Filter::cubic(a);
  }

  bool crops() const { return coordinates == CoordinateMode::tf_crop_and_resize; }

  Mode mode;
  CoordinateMode coordinates;
  NearestMode nearest;
  bool antialias;
  Outside outside;
  Filter filter;
};

AxisResampling tabulate(size_t index, const Axis& axis, const Method& method) {
  AxisResampling result = {.axis = index, .taps = Taps(static_cast<size_t>(axis.n))};
  const auto outputs = static_cast<size_t>(axis.m);
  result.taps.reserve(outputs);
  const Line line = line_of(axis, method.coordinates);
  const double stretch = method.antialias ? std::max(1.0, axis.scale.bottom / axis.scale.top) : 1;
  for (size_t i = 0; i < outputs; ++i) {
    const auto [whole, fraction] = coordinate_of(line, static_cast<double>(i));
    if (method.crops() && !(whole >= 0 && whole + std::ceil(fraction) < axis.n)) {
      ++(result.taps.output_length() == 0 ? result.fill_before : result.fill_after);
    } else if (method.mode == Mode::nearest) {
      result.taps.add_pick(static_cast<int64_t>(whole) + rounds_up(fraction, method.nearest));
    } else {
      result.taps.add_filtered(fraction, method.filter, stretch, method.outside,
                               static_cast<int64_t>(whole));
    }
  }
  return result;
}

Axis scaled(double n, double option) {
  const auto stored = static_cast<float>(option);
  const Fraction scale = meant_by(option);
  // The product is a float32 one, as in onnxruntime: 0.7 x 10 is 7.
  const double m = stored == 1 ? n : std::floor(static_cast<float>(n) * stored);
  return {.n = n, .m = m, .scale = scale, .span = {n * scale.top, scale.bottom}};
}

Axis sized(double n, double m) {
  return {.n = n, .m = m, .scale = n > 0 ? Fraction{m, n} : Fraction{1, 1}, .span = {m, 1}};
}

void keep_aspect_ratio(std::span<Axis> axes, AspectRatioPolicy policy) {
  require_known("keepAspectRatioPolicy", policy);
  if (policy == AspectRatioPolicy::stretch) return;
  Fraction common = axes[0].scale;
  for (const Axis& axis : axes) {
    require(axis.n > 0, "keepAspectRatioPolicy is ", policy, ", but an empty axis has no ratio");
    const bool smaller = axis.scale.top * common.bottom < common.top * axis.scale.bottom;
    if (smaller == (policy == AspectRatioPolicy::not_larger)) common = axis.scale;
  }
  for (Axis& axis : axes) {
    axis =
        sized(axis.n, std::floor((2 * common.top * axis.n + common.bottom) / (2 * common.bottom)));
    axis.scale = common;
  }
}

void crop(std::span<Axis> axes, std::span<const double> roi) {
  require(roi.size() == 2 * axes.size(), "roi is ", roi, "; it must have ", 2 * axes.size(),
          " entries: the starts of the resized axes, then their ends");
  for (const double edge : roi) {
    require(std::isfinite(static_cast<float>(edge)), "roi is ", roi, "; each must be finite");
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    axes[i].low = meant_by(roi[i]);
    axes[i].high = meant_by(roi[axes.size() + i]);
  }
}

}  // namespace

Resampling resampling_like_onnx(const TensorSpec& x, const ResizeOptions& options) {
  const Method method(options);
  require(x.type != Type::boolean || method.mode == Mode::nearest, "mode is ", method.mode,
          "; a bool tensor allows only 'nearest'");
  std::vector<size_t> all(x.dims.size());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<size_t> indices = requested_axes(x, options, std::move(all));

  std::vector<Axis> axes;
  axes.reserve(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) {
    const auto n = static_cast<double>(x.dims[indices[i]]);
    axes.push_back(options.sizes.empty() ? scaled(n, options.scales[i])
                                         : sized(n, static_cast<double>(options.sizes[i])));
  }
  if (!options.sizes.empty()) {
    keep_aspect_ratio(axes, options.keep_aspect_ratio_policy.value_or(AspectRatioPolicy::stretch));
  }
  if (method.crops() && !options.roi.empty()) crop(axes, options.roi);

  Dims lengths;
  for (const Axis& axis : axes) lengths.push_back(checked_length(axis.m));
  Resampling resampling = empty_resampling(x, indices, lengths);
  resampling.fill = static_cast<float>(options.extrapolation_value.value_or(0));
  if (product(resampling.output.dims) == 0) return resampling;
  for (size_t i = 0; i < axes.size(); ++i) {
    if (!axes[i].unchanged()) resampling.axes.push_back(tabulate(indices[i], axes[i], method));
  }
  return resampling;
}

}  // namespace tensorwarp
