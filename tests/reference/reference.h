// The operators as docs/semantics.md states them: slow, in double precision, and with none of the
// library's arithmetic. Each returns nothing for arguments that must be refused.
#pragma once

#include <optional>
#include <vector>

#include "reference/answer.h"
#include "reference/array.h"
#include "tensorwarp/options.h"

namespace tensorwarp::reference {

// ONNX's conventions only: other libraries are checked against their own results.
std::optional<Dims> resized_dims(const Dims& dims, const ResizeOptions& options);
std::optional<Answer> resize(const Array& x, const ResizeOptions& options);
std::optional<Answer> resize_grad(const Array& dy, const Dims& input_dims,
                                  const ResizeOptions& options);

std::optional<Answer> grid_sample(const Array& x, const Array& grid,
                                  const GridSampleOptions& options);
std::optional<Answer> affine_grid(const Array& theta, const AffineGridOptions& options);

std::optional<Answer> nearest_upsample(const Array& x, const NearestUpsampleOptions& options);
std::optional<Answer> tile(const Array& x, const TileOptions& options);
std::optional<Answer> concat(const std::vector<Array>& xs, const ConcatOptions& options);

}  // namespace tensorwarp::reference
