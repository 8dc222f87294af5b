#include <algorithm>

#include "copy/stages.h"
#include "core/shape.h"
#include "resize/pipeline.h"
#include "stream/operation.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp {
namespace {

OperationPtr operation_of(Resampling resampling) {
  const TensorSpec output = resampling.output;
  const size_t bytes = bytes_of(output);
  if (bytes == 0) return drain(nullptr, output);
  // Only a gradient has outputs and no inputs.
  const std::byte zero = {};
  if (product(resampling.input.dims) == 0) return drain(filled({&zero, 1}, bytes), output);
  StagePtr input = input_stage(0, resampling.input);
  return drain(resampled(std::move(input), std::move(resampling)), output);
}

}  // namespace

Resampling adjoint_of(const Resampling& forward) {
  Resampling adjoint = {.input = forward.output, .output = forward.input};
  for (const AxisResampling& axis : forward.axes) {
    const Taps& taps = axis.taps;
    const auto length = static_cast<size_t>(forward.output.dims[axis.axis]);
    if (taps.widest() == 0) {
      adjoint.axes.push_back({.axis = axis.axis, .taps = Taps(length)});
    } else {
      adjoint.axes.push_back({.axis = axis.axis,
                              .taps = taps.transposed(axis.fill_before, length),
                              .fill_before = taps.first_read(),
                              .fill_after = taps.input_length() - taps.end_read()});
    }
  }
  return adjoint;
}

Result<Plan> plan_resize(const TensorSpec& x, const ResizeOptions& options) {
  return make_plan("resize", {&x, 1}, [&] {
    checked_bytes("x", x);
    return operation_of(resampling_for(x, options));
  });
}

Result<Plan> plan_resize_grad(const TensorSpec& dy, const Dims& input_dims,
                              const ResizeOptions& options) {
  return make_plan("resize_grad", {&dy, 1}, [&] {
    checked_bytes("dy", dy);
    require(is_float(dy.type), "dy is ", dy, "; a gradient must have a float type");
    const TensorSpec x = {dy.type, input_dims};
    checked_bytes("inputDims", x);
    const Resampling forward = resampling_for(x, options);
    require(forward.output.dims == dy.dims, "dy has dims ", dy.dims, "; resizing inputDims ",
            input_dims, " gives ", forward.output.dims);
    return operation_of(adjoint_of(forward));
  });
}

}  // namespace tensorwarp
