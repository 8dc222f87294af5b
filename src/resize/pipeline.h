#pragma once

#include "resize/resampling.h"
#include "stream/stage.h"

namespace tensorwarp {

// The stages that take `source`, a tensor like resampling.input, to one like resampling.output,
// which is not empty. If the two types differ, the output's must be a float type.
StagePtr resampled(StagePtr source, Resampling resampling);

}  // namespace tensorwarp
