// One use of an operator, and the check that the suite and the fuzzer both put it through.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reference/answer.h"
#include "reference/array.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp::test {

using reference::Array;

struct Call {
  std::string text;  // The operator and its options.
  std::vector<Array> inputs;
  std::function<Result<Plan>(std::span<const TensorSpec>)> planner;
  std::function<Result<Tensor>(std::span<const TensorView>)> single_call;
  std::function<std::optional<reference::Answer>(const std::vector<Array>&)> reference;

  std::vector<TensorView> views() const;
  Result<Plan> plan() const;
  Result<Tensor> run() const { return single_call(views()); }
};

Call resize_call(const Array& x, const ResizeOptions& options);
Call resize_grad_call(const Array& dy, const Dims& input_dims, const ResizeOptions& options);
Call grid_sample_call(const Array& x, const Array& grid, const GridSampleOptions& options = {});
Call affine_grid_call(const Array& theta, const AffineGridOptions& options);
Call nearest_upsample_call(const Array& x, const NearestUpsampleOptions& options);
Call tile_call(const Array& x, const TileOptions& options);
Call concat_call(const std::vector<Array>& xs, const ConcatOptions& options);

// Describes what the library does wrong with `call`, or is empty. It must refuse what the reference
// refuses, match the reference otherwise, and pass inconsistency().
std::string discrepancy(const Call& call);

// The same, without the reference: a plan must refuse what the single call refuses, give its bits
// on any number of threads and wherever the tensors lie, and touch no memory outside them.
std::string inconsistency(const Call& call);

}  // namespace tensorwarp::test
