#include "native/support/careless_calls.h"

#include <bit>
#include <limits>
#include <vector>

#include "native/support/random_tensors.h"

namespace tensorwarp::test {
namespace {

using Doubles = std::numeric_limits<double>;
using Integers = std::numeric_limits<int64_t>;

// Usually of the length asked for.
template <typename Item>
auto list(Dice& dice, size_t length, const Item& item) {
  std::vector<decltype(item())> items(dice.one_in(10) ? dice.index(5) : length);
  for (auto& each : items) each = item();
  return items;
}

int64_t length(Dice& dice) { return dice.one_in(10) ? 0 : dice.between(1, 6); }

Dims integers(Dice& dice, size_t count) {
  return list(dice, count, [&] { return dice.one_in(20) ? -1 : length(dice); });
}

// Usually of the shape asked for.
Array array_like(Dice& dice, TensorSpec spec) {
  if (dice.one_in(10)) spec.type = dice.up_to(Type::boolean);
  if (dice.one_in(10)) spec.dims.resize(dice.index(5), 1);
  for (int64_t& n : spec.dims) {
    if (n < 0 || dice.one_in(20)) n = length(dice);
  }
  return noise(dice, spec);
}

Array any_array(Dice& dice) {
  const Type type = dice.pick({Type::float32, dice.up_to(Type::boolean)});
  return noise(dice, {type, list(dice, dice.index(5), [&] { return length(dice); })});
}

Mode any_mode(Dice& dice) { return dice.up_to(dice.one_in(10) ? Mode::lanczos5 : Mode::cubic); }

double small_number(Dice& dice) {
  if (dice.one_in(20)) return dice.pick({Doubles::quiet_NaN(), Doubles::infinity(), 1e300});
  return static_cast<double>(dice.between(-1, 20)) / 8;
}

double any_number(Dice& dice) {
  if (dice.one_in(2)) return small_number(dice);
  return std::bit_cast<float>(static_cast<uint32_t>(dice.bits(4)));
}

ResizeOptions any_geometry(Dice& dice, size_t rank) {
  ResizeOptions options;
  if (dice.one_in(2)) {
    const auto reach = static_cast<int64_t>(rank);
    options.axes = list(dice, 1 + dice.index(2), [&] { return dice.between(-reach - 1, reach); });
    rank = options.axes.size();
  }
  if (dice.one_in(2)) options.sizes = integers(dice, rank);
  if (options.sizes.empty() != dice.one_in(20)) {
    options.scales = list(dice, rank, [&] { return small_number(dice); });
  }
  return options;
}

void add_onnx_options(Dice& dice, ResizeOptions& options, double (*number)(Dice&)) {
  const size_t axes = options.sizes.size() + options.scales.size();
  options.mode = any_mode(dice);
  options.antialias = dice.one_in(4);
  options.exclude_outside = dice.one_in(2);
  options.nearest_mode = dice.up_to(NearestMode::ceil);
  options.keep_aspect_ratio_policy = dice.up_to(AspectRatioPolicy::not_larger);
  options.coordinate_transformation_mode = dice.pick(
      {CoordinateMode::tf_crop_and_resize, dice.up_to(CoordinateMode::tf_crop_and_resize)});
  options.roi = list(dice, 2 * axes, [&] { return number(dice); });
  options.extrapolation_value = number(dice);
}

Call resize_or_gradient(Dice& dice, const Array& x, const ResizeOptions& options) {
  const Result<Plan> forward = plan_resize(x.spec, options);
  if (!forward || dice.one_in(2)) return resize_call(x, options);
  return resize_grad_call(array_like(dice, forward->output()), x.spec.dims, options);
}

Call careless_grid_sample(Dice& dice, const Array& x) {
  Dims grid = x.spec.dims;
  if (grid.size() >= 2) grid.back() = std::ssize(grid) - 2;
  const GridSampleOptions options{any_mode(dice), dice.up_to(PaddingMode::reflection),
                                  dice.one_in(2)};
  return grid_sample_call(x, array_like(dice, {Type::float32, grid}), options);
}

Call careless_affine_grid(Dice& dice) {
  const int64_t axes = dice.between(2, 3);
  const Dims size = integers(dice, static_cast<size_t>(axes) + 2);
  const Array theta =
      array_like(dice, {Type::float32, {size.empty() ? 1 : size[0], axes, axes + 1}});
  return affine_grid_call(theta, {size, dice.one_in(2)});
}

Call careless_concat(Dice& dice, const Array& x) {
  std::vector<Array> xs;
  for (int64_t parts = dice.between(0, 4); parts > 0; --parts)
    xs.push_back(array_like(dice, x.spec));
  return concat_call(xs, {dice.between(-4, 4)});
}

}  // namespace

Call careless_call(Dice& dice) {
  const Array x = any_array(dice);
  const size_t rank = x.spec.dims.size();
  switch (dice.index(8)) {
    case 0:
      return nearest_upsample_call(x, {integers(dice, rank)});
    case 1:
      return tile_call(x, {integers(dice, rank)});
    case 2:
      return careless_concat(dice, x);
    case 3:
      return careless_affine_grid(dice);
    case 4:
      return careless_grid_sample(dice, x);
    default:
      ResizeOptions options = any_geometry(dice, rank);
      add_onnx_options(dice, options, small_number);
      return resize_or_gradient(dice, x, options);
  }
}

Call extreme_resize(Dice& dice) {
  const Array x = any_array(dice);
  ResizeOptions options = any_geometry(dice, x.spec.dims.size());
  // Nothing in between, where a call is valid and takes gigabytes.
  for (Dims* numbers : {&options.sizes, &options.axes}) {
    for (int64_t& number : *numbers) {
      if (dice.one_in(10))
        number = dice.pick<int64_t>({Integers::min(), Integers::max(), 1LL << 60});
    }
  }
  for (double& scale : options.scales) {
    if (dice.one_in(10)) scale = dice.pick({1e-300, 1e-45, 1e-20, 1e20, 3e38, Doubles::max()});
  }

  if (dice.one_in(2)) {
    add_onnx_options(dice, options, any_number);
    options.cubic_coeff_a = any_number(dice);
  } else {
    options.like = dice.up_to(Like::coreml);
    if (!dice.one_in(4)) options.mode = dice.up_to(Mode::lanczos5);
    for (auto* flag : {&options.antialias, &options.align_corners, &options.half_pixel_centers}) {
      if (dice.one_in(5)) *flag = true;
    }
    if (dice.one_in(5)) options.sampling_mode = dice.up_to(SamplingMode::roi_align);
  }
  return resize_or_gradient(dice, x, options);
}

}  // namespace tensorwarp::test
