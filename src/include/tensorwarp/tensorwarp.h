// Each operator comes in two forms: plan_x() for shapes that recur, and x() for a single call.
#pragma once

#include <span>

#include "tensorwarp/image.h"
#include "tensorwarp/options.h"
#include "tensorwarp/plan.h"
#include "tensorwarp/result.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

Result<Plan> plan_resize(const TensorSpec& x, const ResizeOptions& options);
// The adjoint of resizing a tensor of `input_dims` with `options`.
Result<Plan> plan_resize_grad(const TensorSpec& dy, const Dims& input_dims,
                              const ResizeOptions& options);
Result<Plan> plan_grid_sample(const TensorSpec& x, const TensorSpec& grid,
                              const GridSampleOptions& options = {});
Result<Plan> plan_affine_grid(const TensorSpec& theta, const AffineGridOptions& options);
Result<Plan> plan_nearest_upsample(const TensorSpec& x, const NearestUpsampleOptions& options);
Result<Plan> plan_tile(const TensorSpec& x, const TileOptions& options);
Result<Plan> plan_concat(std::span<const TensorSpec> xs, const ConcatOptions& options);

Result<Tensor> resize(const TensorView& x, const ResizeOptions& options);
Result<Tensor> resize_grad(const TensorView& dy, const Dims& input_dims,
                           const ResizeOptions& options);
Result<Tensor> grid_sample(const TensorView& x, const TensorView& grid,
                           const GridSampleOptions& options = {});
Result<Tensor> affine_grid(const TensorView& theta, const AffineGridOptions& options);
Result<Tensor> nearest_upsample(const TensorView& x, const NearestUpsampleOptions& options);
Result<Tensor> tile(const TensorView& x, const TileOptions& options);
Result<Tensor> concat(std::span<const TensorView> xs, const ConcatOptions& options);

}  // namespace tensorwarp
