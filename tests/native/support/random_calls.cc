#include "native/support/random_calls.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reference/reference.h"

namespace tensorwarp::test {
namespace {

// Whether a tensor fits the budget. An empty one counts with its other lengths, which cost time.
bool within(const Dims& dims, int64_t budget) {
  double elements = 1;
  for (const int64_t length : dims) elements *= static_cast<double>(std::max<int64_t>(1, length));
  return elements <= static_cast<double>(budget);
}

Dims sometimes_empty(Dice& dice, Dims dims) {
  if (!dims.empty() && dice.one_in(30)) dims[dice.index(dims.size())] = 0;
  return dims;
}

int64_t sometimes_negative(Dice& dice, int64_t axis, size_t rank) {
  return dice.one_in(4) ? axis - static_cast<int64_t>(rank) : axis;
}

// Mostly a picture's two axes, planar or interleaved. Otherwise any of them, in any order.
Dims random_axes(Dice& dice, size_t rank) {
  Dims axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  if (rank >= 3 && dice.one_in(2)) {
    const auto height = axes.end() - static_cast<ptrdiff_t>(dice.between(2, 3));
    return {height, height + 2};
  }
  dice.shuffle(axes);
  axes.resize(1 + dice.index(rank));
  return axes;
}

double random_scale(Dice& dice, int64_t n) {
  const auto length = static_cast<double>(std::max<int64_t>(1, n));
  if (dice.one_in(8)) {
    return dice.pick({1.0, 1.001, 0.999, 1 / length, 2 / length, 1 + 1 / length, 100.0});
  }
  const double factor = dice.one_in(2) ? dice.pick({2.0, 2.0, 3.0, 4.0, 8.0, 16.0, 1.5, 1.25})
                                       : 1 + dice.real(0, 1) * (dice.one_in(3) ? 15 : 2);
  return dice.one_in(2) ? factor : 1 / factor;
}

double random_roi_bound(Dice& dice, double whole) {
  if (dice.one_in(3)) return whole;
  // On a grid, since a coordinate within 1e-9 of a tie may count as one.
  const int64_t steps = dice.pick({4, 10, 1000});
  const int64_t step = dice.between(-steps / 2, steps + steps / 2);
  return static_cast<double>(step) / static_cast<double>(steps);
}

ResizeOptions random_filter(Dice& dice, Mode mode) {
  ResizeOptions options{.mode = mode};
  if (!dice.one_in(4)) {
    options.coordinate_transformation_mode = dice.up_to(CoordinateMode::tf_crop_and_resize);
  }
  if (mode != Mode::nearest) options.antialias = dice.one_in(2);
  if (dice.one_in(2)) options.nearest_mode = dice.up_to(NearestMode::ceil);
  if (dice.one_in(2)) options.cubic_coeff_a = dice.pick({-0.5, -1.0, 0.0, dice.real(-1, -0.1)});
  if (dice.one_in(2)) options.exclude_outside = !dice.one_in(4);
  if (dice.one_in(2)) options.extrapolation_value = dice.pick({-1.0, 2.5, 0.1, 300.0, -1e10});
  if (dice.one_in(5)) options.keep_aspect_ratio_policy = dice.up_to(AspectRatioPolicy::not_smaller);
  return options;
}

void add_geometry(Dice& dice, const Dims& dims, ResizeOptions& options) {
  const bool by_size = dice.one_in(2);
  const bool uniform = dice.one_in(2);
  double scale = 0;
  for (const int64_t axis : random_axes(dice, dims.size())) {
    const int64_t n = dims[static_cast<size_t>(axis)];
    if (scale == 0 || !uniform) scale = random_scale(dice, n);
    options.axes.push_back(sometimes_negative(dice, axis, dims.size()));
    if (by_size) {
      options.sizes.push_back(static_cast<int64_t>(std::ceil(static_cast<double>(n) * scale)));
    } else {
      options.scales.push_back(scale);
    }
  }
  options.sizes = sometimes_empty(dice, options.sizes);

  const bool crops = options.coordinate_transformation_mode == CoordinateMode::tf_crop_and_resize;
  if (dice.one_in(8) == crops) return;
  for (const double whole : {0, 1}) {
    for (size_t k = 0; k < options.axes.size(); ++k) {
      options.roi.push_back(random_roi_bound(dice, whole));
    }
  }
}

// Factors of at least 1 that keep `dims` within the budget.
Dims random_factors(Dice& dice, const Dims& dims, int64_t budget) {
  Dims factors(dims.size(), 1);
  Dims grown = dims;
  for (size_t tries = 0; tries < 2 * dims.size(); ++tries) {
    const size_t axis = dice.index(dims.size());
    const int64_t factor = dice.pick<int64_t>({1, 2, 2, 3, 4, dice.between(1, 17), 70});
    grown[axis] = dims[axis] * factor;
    if (within(grown, budget)) factors[axis] = factor;
    grown[axis] = dims[axis] * factors[axis];
  }
  return factors;
}

Array random_array_to_repeat(Dice& dice, Type type, int64_t budget) {
  const size_t rank = random_rank(dice, dice.one_in(20) ? 0 : 1);
  const Dims dims = random_dims(dice, rank, budget / dice.pick({2, 4, 16, 100}));
  return random_bits(dice, {type, sometimes_empty(dice, dims)});
}

}  // namespace

ResizeShape random_resize_shape(Dice& dice, Mode mode, int64_t budget) {
  while (true) {
    const size_t rank = random_rank(dice, dice.one_in(4) ? 1 : 2);
    const int64_t input_budget = budget / dice.pick({1, 1, 4, 16});
    const Dims input = sometimes_empty(dice, random_dims(dice, rank, input_budget));
    ResizeOptions options = random_filter(dice, mode);
    add_geometry(dice, input, options);
    const std::optional<Dims> output = reference::resized_dims(input, options);
    if (!output || !within(*output, 2 * budget)) continue;
    if (reference::count(*output) > 0 || dice.one_in(10)) return {input, *output, options};
  }
}

Mode random_mode(Dice& dice, Type type) {
  return type == Type::boolean ? Mode::nearest : dice.up_to(Mode::cubic);
}

Call random_resize(Dice& dice, Type type, int64_t budget) {
  const Mode mode = random_mode(dice, type);
  const ResizeShape shape = random_resize_shape(dice, mode, budget);
  const auto data = mode == Mode::nearest ? random_bits : random_samples;
  return resize_call(data(dice, {type, shape.input}), shape.options);
}

Call random_resize_grad(Dice& dice, Type type, int64_t budget) {
  const ResizeShape shape = random_resize_shape(dice, random_mode(dice, type), budget);
  return resize_grad_call(random_samples(dice, {type, shape.output}), shape.input, shape.options);
}

Call random_grid_sample(Dice& dice, Type type, int64_t budget) {
  const GridSampleOptions options{random_mode(dice, type), dice.up_to(PaddingMode::reflection),
                                  dice.one_in(2)};
  const size_t axes = dice.one_in(2) ? 2 : random_rank(dice, 1, kMaxRank - 2);
  const int64_t batch = dice.pick({1, 1, 2, 3});
  const int64_t channels = dice.one_in(6) ? dice.between(6, 40) : dice.between(1, 5);
  const int64_t plane = budget / batch / channels;

  // A point has up to 4 taps along each axis, so more axes get fewer points.
  const int64_t points = plane >> (axes > 2 ? 2 * (axes - 2) : 0);
  Dims image = random_dims(dice, axes, plane);
  Dims grid = random_dims(dice, axes, std::max<int64_t>(1, points));
  image.insert(image.begin(), {batch, channels});
  grid.insert(grid.begin(), batch);
  grid = sometimes_empty(dice, grid);
  image[0] = grid[0];
  if (dice.one_in(60)) image[1] = 0;
  grid.push_back(static_cast<int64_t>(axes));

  const Array x = random_samples(dice, {type, image});
  const Type grid_type = dice.one_in(3) ? dice.pick(kFloatTypes) : Type::float32;
  return grid_sample_call(x, random_grid(dice, {grid_type, grid}, image, options.align_corners),
                          options);
}

Call random_affine_grid(Dice& dice, Type type, int64_t budget) {
  const int64_t axes = dice.between(2, 3);
  const int64_t batch = dice.between(1, 3);
  Dims size = random_dims(dice, static_cast<size_t>(axes), budget / batch / axes);
  size.insert(size.begin(), {batch, dice.between(1, 3)});
  size = sometimes_empty(dice, size);
  const Array theta = noise(dice, {type, {size[0], axes, axes + 1}});
  return affine_grid_call(theta, {size, dice.one_in(2)});
}

Call random_nearest_upsample(Dice& dice, Type type, int64_t budget) {
  const Array x = random_array_to_repeat(dice, type, budget);
  return nearest_upsample_call(x, {random_factors(dice, x.spec.dims, 2 * budget)});
}

Call random_tile(Dice& dice, Type type, int64_t budget) {
  const Array x = random_array_to_repeat(dice, type, budget);
  return tile_call(x, {sometimes_empty(dice, random_factors(dice, x.spec.dims, 2 * budget))});
}

Call random_concat(Dice& dice, Type type, int64_t budget) {
  const int64_t parts = dice.one_in(10) ? dice.between(6, 40) : dice.between(1, 5);
  const size_t rank = random_rank(dice, 1);
  Dims dims = sometimes_empty(dice, random_dims(dice, rank, budget / parts));
  const size_t axis = dice.one_in(3) ? rank - 1 : dice.index(rank);
  const int64_t longest = dims[axis];
  const bool equal = dice.one_in(3);
  std::vector<Array> xs;
  for (int64_t part = 0; part < parts; ++part) {
    if (!equal) dims[axis] = dice.between(0, longest);
    xs.push_back(random_bits(dice, {type, dims}));
  }
  return concat_call(xs, {sometimes_negative(dice, static_cast<int64_t>(axis), rank)});
}

Call random_call(Dice& dice, int64_t budget) {
  const auto draw = dice.pick({random_resize, random_resize, random_resize, random_resize_grad,
                               random_grid_sample, random_grid_sample, random_affine_grid,
                               random_nearest_upsample, random_tile, random_concat});
  if (draw == random_resize_grad || draw == random_affine_grid) {
    return draw(dice, dice.pick(kFloatTypes), budget);
  }
  return draw(dice, dice.pick({Type::float32, Type::uint8, dice.up_to(Type::boolean)}), budget);
}

std::string sweep(int cases, const std::function<Call(Dice&)>& draw) {
  std::string failures;
  for (int index = 0, failed = 0; index < cases && failed < 5; ++index) {
    // Sweeps of different lengths see different shapes.
    Dice dice(static_cast<uint64_t>(cases) << 32 | static_cast<uint64_t>(index));
    const std::string problem = discrepancy(draw(dice));
    if (problem.empty()) continue;
    failures += "case " + std::to_string(index) + ": " + problem + "\n";
    ++failed;
  }
  return failures;
}

}  // namespace tensorwarp::test
