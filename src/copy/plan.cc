// nearest_upsample, tile and concat, in terms of the copy engine.
#include "copy/stages.h"
#include "core/shape.h"
#include "stream/operation.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp {
namespace {

// Upsampling repeats what lies inside an axis; tiling repeats the axis with it.
enum class Unit { inside_axis, whole_axis };

OperationPtr repeat_axes(const TensorSpec& x, const char* option, const Dims& factors,
                         int64_t smallest, Unit unit) {
  checked_bytes("x", x);
  require(factors.size() == x.dims.size(), option, " is ", factors,
          "; it must have one entry for each axis of ", x.dims);
  TensorSpec output = x;
  for (size_t axis = 0; axis < factors.size(); ++axis) {
    require(factors[axis] >= smallest, option, " is ", factors, "; each must be ", smallest,
            " or more");
    output.dims[axis] =
        checked_length(static_cast<double>(x.dims[axis]) * static_cast<double>(factors[axis]));
  }
  if (checked_bytes("the output", output) == 0) return drain(nullptr, output);

  // Innermost first, since short runs are the dear ones. Axes that repeat the same run merge.
  StagePtr stage = input_stage(0, x);
  size_t run = size_of(x.type);
  size_t times = 1;
  const auto take_in = [&](int64_t length) {
    if (length == 1) return;
    stage = repeated({stage, run}, times);
    run *= std::exchange(times, 1) * static_cast<size_t>(length);
  };
  for (size_t axis = factors.size(); axis-- > 0;) {
    if (unit == Unit::whole_axis) take_in(x.dims[axis]);
    times *= static_cast<size_t>(factors[axis]);
    if (unit == Unit::inside_axis) take_in(x.dims[axis]);
  }
  return drain(repeated({stage, run}, times), output);
}

OperationPtr join(std::span<const TensorSpec> xs, int64_t signed_axis) {
  require(!xs.empty(), "xs is empty; it must hold at least one tensor");
  checked_bytes("xs[0]", xs[0]);
  const size_t axis = checked_axis(signed_axis, xs[0].dims.size());
  double length = 0;
  for (size_t i = 0; i < xs.size(); ++i) {
    const std::string what = sentence({"xs[", i, "]"});
    checked_bytes(what, xs[i]);
    require_joinable(what, xs[i], xs[0], axis);
    length += static_cast<double>(xs[i].dims[axis]);
  }
  TensorSpec output = xs[0];
  output.dims[axis] = checked_length(length);
  if (checked_bytes("the output", output) == 0) return drain(nullptr, output);

  std::vector<Part> parts;
  for (size_t i = 0; i < xs.size(); ++i) {
    const size_t run = product(xs[i].dims, axis) * size_of(output.type);
    if (run > 0) parts.push_back({input_stage(i, xs[i]), run});
  }
  return drain(joined(std::move(parts)), output);
}

}  // namespace

Result<Plan> plan_nearest_upsample(const TensorSpec& x, const NearestUpsampleOptions& options) {
  return make_plan("nearest_upsample", {&x, 1},
                   [&] { return repeat_axes(x, "scales", options.scales, 1, Unit::inside_axis); });
}

Result<Plan> plan_tile(const TensorSpec& x, const TileOptions& options) {
  return make_plan("tile", {&x, 1},
                   [&] { return repeat_axes(x, "repeats", options.repeats, 0, Unit::whole_axis); });
}

Result<Plan> plan_concat(std::span<const TensorSpec> xs, const ConcatOptions& options) {
  return make_plan("concat", xs, [&] { return join(xs, options.axis); });
}

}  // namespace tensorwarp
