#pragma once

#include "stream/stage.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// The elements of `source` as another type, where one of the two types is float32 or float64.
// Between int8 and uint8, it adds or subtracts 128 instead.
StagePtr converted(StagePtr source, Type from, Type to);

}  // namespace tensorwarp
