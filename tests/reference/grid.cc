#include <algorithm>
#include <cmath>
#include <limits>

#include "reference/reference.h"
#include "reference/window.h"

namespace tensorwarp::reference {
namespace {

// Beyond this coordinate, reflection may land anywhere.
constexpr double kFar = 1 << 22;

// Every step rounds to Real, because that decides the ties of nearest.
template <typename Real>
double unnormalize(double component, int64_t n, bool align_corners) {
  if (std::isinf(component)) return component;
  const Real shifted = static_cast<Real>(component) + 1;
  if (align_corners) return shifted * (static_cast<Real>(n - 1) / 2);
  return shifted * (static_cast<Real>(n) / 2) - Real{0.5};
}

double mirror(double c, int64_t n, bool align_corners) {
  const double low = align_corners ? 0 : -0.5;
  const double high = static_cast<double>(n - 1) - low;
  if (low == high) return 0;
  c = std::fmod(c, 2 * (high - low));
  while (c < low || c > high) c = 2 * (c < low ? low : high) - c;
  return c;
}

Window window_at(double c, int64_t n, const GridSampleOptions& options) {
  const bool reflects = options.padding_mode == PaddingMode::reflection;
  const auto last = static_cast<double>(n - 1);
  c = reflects ? mirror(c, n, options.align_corners) : std::clamp(c, -3.0, last + 3);

  Window window;
  const auto read = [&](double j, double weight) {
    if (reflects) j = mirror(j, n, options.align_corners);
    const double index = std::clamp(j, 0.0, last);
    if (index != j && options.padding_mode == PaddingMode::zeros) return;
    add_tap(window, static_cast<int64_t>(index), weight);
  };
  const double left = std::floor(c);
  if (options.mode == Mode::nearest) {
    read(std::nearbyint(c), 1);
  } else if (options.mode == Mode::linear || options.mode == Mode::bilinear) {
    for (const double j : {left, left + 1}) read(j, triangle(j - c));
  } else {
    for (const double j : {left - 1, left, left + 1, left + 2}) read(j, cubic(j - c, -0.75));
  }
  return window;
}

// Where one point of the grid reads a channel.
struct Location {
  Window window = {{0, 1}};
  bool undefined = false;
  bool anywhere = false;
};

Location locate(const Dims& dims, const Array& grid, size_t point,
                const GridSampleOptions& options) {
  const size_t axes = dims.size() - 2;
  const bool reflects = options.padding_mode == PaddingMode::reflection;
  const auto coordinate =
      grid.spec.type == Type::float64 ? unnormalize<double> : unnormalize<float>;

  Location location;
  for (size_t axis = 0; axis < axes; ++axis) {
    const int64_t n = dims[2 + axis];
    const double c = coordinate(grid.get((point + 1) * axes - 1 - axis), n, options.align_corners);
    if (std::isnan(c) || (reflects && std::isinf(c))) return {.undefined = true};
    location.anywhere |= reflects && std::abs(c) > kFar;

    Window product;
    for (const Tap& inner : window_at(c, n, options)) {
      for (const Tap& outer : location.window) {
        product.push_back({outer.index * n + inner.index, outer.weight * inner.weight,
                           outer.fragile || inner.fragile});
      }
    }
    location.window = std::move(product);
  }
  return location;
}

bool can_sample(const TensorSpec& x, const TensorSpec& grid, Mode mode) {
  const auto modes = {Mode::nearest, Mode::linear, Mode::bilinear, Mode::cubic, Mode::bicubic};
  if (std::find(modes.begin(), modes.end(), mode) == modes.end()) return false;
  if (!is_floating(grid.type) || (x.type == Type::boolean && mode != Mode::nearest)) return false;
  return x.dims.size() >= 3 && grid.dims.size() == x.dims.size() && grid.dims[0] == x.dims[0] &&
         grid.dims.back() == std::ssize(x.dims) - 2 && count(x.dims, 2) > 0;
}

// What a location anywhere in `x` may give. A cubic overshoots by at most 3/8 on each axis.
Estimate any_sample(const Array& x) {
  const std::vector<double> values = x.values();
  if (!std::all_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); })) {
    return {0, std::numeric_limits<double>::infinity(), true};
  }
  const double overshoot = std::pow(1.375, x.spec.dims.size() - 2);
  return {0, x.largest_finite_magnitude() * overshoot + slack_for(x)};
}

}  // namespace

std::optional<Answer> grid_sample(const Array& x, const Array& grid,
                                  const GridSampleOptions& options) {
  if (!can_sample(x.spec, grid.spec, options.mode)) return {};
  Estimates y{x.spec, {}};
  std::copy(grid.spec.dims.begin() + 1, grid.spec.dims.end() - 1, y.spec.dims.begin() + 2);
  y.elements.resize(count(y.spec.dims));

  const std::vector<double> samples = x.values();
  const size_t channels = count(x.spec.dims, 1, 2);
  const size_t plane = count(x.spec.dims, 2);
  const size_t points = count(y.spec.dims, 2);
  const double slack = options.mode == Mode::nearest ? 0 : slack_for(x);
  const Estimate anything = any_sample(x);
  for (size_t point = 0; point < count(x.spec.dims, 0, 1) * points; ++point) {
    const Location location = locate(x.spec.dims, grid, point, options);
    for (size_t channel = 0; channel < channels; ++channel) {
      const size_t image = point / points * channels + channel;
      Estimate sum{0, slack};
      for (const Tap& tap : location.window) {
        accumulate(sum, tap, {samples[image * plane + static_cast<size_t>(tap.index)]});
      }
      if (location.anywhere) sum = anything;
      if (location.undefined) sum = {std::nan("")};
      y.elements[image * points + point % points] = sum;
    }
  }
  return y;
}

std::optional<Answer> affine_grid(const Array& theta, const AffineGridOptions& options) {
  const Dims& size = options.size;
  if (size.size() != 4 && size.size() != 5) return {};
  const int64_t rank = std::ssize(size) - 2;
  if (*std::min_element(size.begin(), size.end()) < 0) return {};
  if (!is_floating(theta.spec.type) || theta.spec.dims != Dims{size[0], rank, rank + 1}) return {};

  Estimates grid{{theta.spec.type, size}, {}};
  grid.spec.dims.erase(grid.spec.dims.begin() + 1);
  grid.spec.dims.push_back(rank);

  const size_t axes = size.size() - 2;
  const size_t points = count(size, 2);
  const double slack = slack_for(theta);
  for (size_t at = 0; at < count(grid.spec.dims); ++at) {
    const size_t row = (at / axes / points * axes + at % axes) * (axes + 1);
    double sum = theta.get(row + axes);
    size_t rest = at / axes;
    for (size_t k = 0; k < axes; ++k) {
      const auto length = static_cast<size_t>(size[size.size() - 1 - k]);
      const auto i = static_cast<double>(rest % length);
      const auto n = static_cast<double>(length);
      if (n > 1) sum += theta.get(row + k) * (2 * i + 1 - n) / (options.align_corners ? n - 1 : n);
      rest /= length;
    }
    grid.elements.push_back({sum, slack});
  }
  return grid;
}

}  // namespace tensorwarp::reference
