// Random uses of each operator, whose inputs and output have about `budget` elements at most.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "native/support/call.h"
#include "native/support/dice.h"
#include "native/support/random_tensors.h"

namespace tensorwarp::test {

struct ResizeShape {
  Dims input;
  Dims output;
  ResizeOptions options;
};

// Valid ONNX options, with any rank and axes.
ResizeShape random_resize_shape(Dice& dice, Mode mode, int64_t budget);
// Any mode that `type` has.
Mode random_mode(Dice& dice, Type type);

Call random_resize(Dice& dice, Type type, int64_t budget);
Call random_resize_grad(Dice& dice, Type type, int64_t budget);
Call random_grid_sample(Dice& dice, Type type, int64_t budget);
Call random_affine_grid(Dice& dice, Type type, int64_t budget);
Call random_nearest_upsample(Dice& dice, Type type, int64_t budget);
Call random_tile(Dice& dice, Type type, int64_t budget);
Call random_concat(Dice& dice, Type type, int64_t budget);
// Any of the above, on any type that it takes.
Call random_call(Dice& dice, int64_t budget);

// The discrepancies of the first few failures among `cases` draws, each with a seed of its own.
std::string sweep(int cases, const std::function<Call(Dice&)>& draw);

}  // namespace tensorwarp::test
