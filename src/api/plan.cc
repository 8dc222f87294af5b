#include "tensorwarp/plan.h"

#include "api/operands.h"
#include "stream/operation.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp {
namespace {

Result<Tensor> run_once(const Result<Plan>& plan, std::span<const TensorView> inputs) {
  return plan.and_then([&](const Plan& made) { return made.run(inputs); });
}

}  // namespace

const TensorSpec& Plan::output() const { return operation_->output; }

std::string Plan::describe() const { return operation_->describe(); }

Status Plan::run(std::span<const TensorView> inputs, const MutableTensorView& out,
                 ThreadPool* pool) const {
  const Operation& operation = *operation_;
  return guarded(operation.name, [&] {
    require(inputs.size() == operation.inputs.size(), "got ", inputs.size(),
            " inputs; the plan is for ", operation.inputs.size());
    require(out.spec == operation.output, "out is ", out.spec, "; it must be ", operation.output);
    check_view("out", out.spec, out.bytes, out.spacing);
    Scratch scratch;
    auto* places = scratch.take_for<Place>(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
      const auto& [spec, bytes, spacing] = inputs[i];
      require(spec == operation.inputs[i], "input ", i, " is ", spec, "; the plan is for ",
              operation.inputs[i]);
      check_view("an input", spec, bytes, spacing);
      require_apart(bytes, out.bytes);
      new (places + i) Place(bytes.data(), spacing, scratch);
    }
    operation.run({places, inputs.size()}, Place(out.bytes.data(), out.spacing, scratch), pool,
                  scratch);
  });
}

Result<Tensor> Plan::run(std::span<const TensorView> inputs, ThreadPool* pool) const {
  Result<Tensor> out =
      guarded(operation_->name, [&] { return Growth::make(output(), output().dims); });
  if (!out) return out;
  const Status status = run(inputs, out->mutable_view(), pool);
  if (!status) return std::unexpected(status.error());
  return out;
}

Result<Tensor> resize(const TensorView& x, const ResizeOptions& options) {
  return run_once(plan_resize(x.spec, options), {&x, 1});
}

Result<Tensor> resize_grad(const TensorView& dy, const Dims& input_dims,
                           const ResizeOptions& options) {
  return run_once(plan_resize_grad(dy.spec, input_dims, options), {&dy, 1});
}

Result<Tensor> grid_sample(const TensorView& x, const TensorView& grid,
                           const GridSampleOptions& options) {
  return run_once(plan_grid_sample(x.spec, grid.spec, options), std::array{x, grid});
}

Result<Tensor> affine_grid(const TensorView& theta, const AffineGridOptions& options) {
  return run_once(plan_affine_grid(theta.spec, options), {&theta, 1});
}

Result<Tensor> nearest_upsample(const TensorView& x, const NearestUpsampleOptions& options) {
  return run_once(plan_nearest_upsample(x.spec, options), {&x, 1});
}

Result<Tensor> tile(const TensorView& x, const TileOptions& options) {
  return run_once(plan_tile(x.spec, options), {&x, 1});
}

Result<Tensor> image_to_tensor(const TensorView& image, const ImageToTensorOptions& options) {
  return run_once(plan_image_to_tensor(image.spec, options), {&image, 1});
}

Result<Tensor> resize_image(const TensorView& image, const ResizeImageOptions& options) {
  return run_once(plan_resize_image(image.spec, options), {&image, 1});
}

Result<Tensor> mask_to_image(const TensorView& x, const MaskToImageOptions& options) {
  return run_once(plan_mask_to_image(x.spec, options), {&x, 1});
}

Result<Tensor> concat(std::span<const TensorView> xs, const ConcatOptions& options) {
  std::vector<TensorSpec> specs;
  specs.reserve(xs.size());
  for (const TensorView& x : xs) specs.push_back(x.spec);
  return run_once(plan_concat(specs, options), xs);
}

}  // namespace tensorwarp
