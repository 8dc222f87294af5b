#include "core/shape.h"
#include "grid_sample/sampler.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp {
namespace {

size_t taps_of(Mode mode) {
  using enum Mode;
  if (mode == linear || mode == bilinear) return 2;
  if (mode == cubic || mode == bicubic) return 4;
  require(mode == nearest, "mode is ", mode,
          "; it must be one of 'nearest', 'linear', 'bilinear', 'cubic', 'bicubic'");
  return 1;
}

OperationPtr checked_sampler(const TensorSpec& x, const TensorSpec& grid,
                             const GridSampleOptions& options) {
  checked_bytes("x", x);
  checked_bytes("grid", grid);
  const size_t taps = taps_of(options.mode);
  require_known("paddingMode", options.padding_mode);
  require(x.type != Type::boolean || taps == 1, "mode is ", options.mode,
          "; a bool tensor allows only 'nearest'");
  require(is_float(grid.type), "grid is ", grid, "; it must have a float type");
  require(x.dims.size() >= 3, "x has dims ", x.dims,
          "; they must be [N, C] and at least one spatial axis");
  const size_t rank = x.dims.size() - 2;
  require(grid.dims.size() == x.dims.size() && grid.dims[0] == x.dims[0] &&
              grid.dims.back() == static_cast<int64_t>(rank),
          "grid has dims ", grid.dims, "; for x of dims ", x.dims, " they must be ", x.dims[0],
          ", then ", rank, " output lengths, then ", rank);

  TensorSpec output = x;
  for (size_t axis = 2; axis < x.dims.size(); ++axis) {
    require(x.dims[axis] > 0, "x has dims ", x.dims, "; a spatial axis may not be empty");
    output.dims[axis] = grid.dims[axis - 1];
  }
  if (checked_bytes("the output", output) == 0) return drain(nullptr, output);
  return sampler(x, grid, std::move(output), taps, options);
}

}  // namespace

Result<Plan> plan_grid_sample(const TensorSpec& x, const TensorSpec& grid,
                              const GridSampleOptions& options) {
  return make_plan("grid_sample", std::array{x, grid},
                   [&] { return checked_sampler(x, grid, options); });
}

}  // namespace tensorwarp
