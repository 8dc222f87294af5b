// One filtering pass over [outer][length][inner], by whichever kernel suits its table.
#pragma once

#include <cstddef>
#include <cstdint>

#include "resize/weights.h"
#include "stream/stage.h"

namespace tensorwarp {

struct KernelChoice {
  // A straight lookup needs no shuffles: each block is a run of adjacent samples.
  enum class Kind { blend, lookup, straight_lookup, dot };

  Kind kind;
  size_t lanes;   // In a lookup's vector, or in a dot's piece.
  double cycles;  // For each output element, roughly.
};

KernelChoice cheapest_kernel(const Taps& taps, uint64_t outer, uint64_t inner,
                             Arithmetic arithmetic);

StagePtr filtered(StagePtr source, const Weights& weights, uint64_t inner);

}  // namespace tensorwarp
