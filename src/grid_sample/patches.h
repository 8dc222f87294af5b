#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/memory.h"
#include "kernels/kernels.h"

namespace tensorwarp {

// The samples around a block of points, gathered side by side and converted to the type that the
// dot kernel reads. Where points are few, that is less work than converting their planes.
class Patches {
 public:
  struct Shape {
    Type stored;
    Type sampled;
    size_t piece_lanes;
    std::span<const uint32_t> step_offsets;  // In the stored planes.
    size_t points;                           // The most in a block: a multiple of kMaxLanes.
    size_t planes;                           // The most that are taken together.
  };

  // Whether there are kernels to gather and convert such pieces.
  static bool can_hold(Type stored, Type sampled, size_t piece_lanes, const Kernels& kernels);

  Patches(const Shape& shape, const Kernels& kernels, Scratch& scratch);

  // Takes the patches at `offsets` from each plane of `rows`, and returns rows that read those.
  Rows take(Rows rows, const uint32_t* offsets, size_t points);

  // For the rows that `take` returns.
  DotTable table(const void* weights) const {
    return {offsets_, step_offsets_, weights, shape_.step_offsets.size(), {}};
  }

 private:
  Shape shape_;
  size_t piece_bytes_;   // As stored.
  size_t gather_lanes_;  // Points in one of the gather kernel's blocks.
  GatherKernel* gather_;
  ConvertKernel* convert_;
  int32_t* masks_;  // Ones to keep every piece, and then zeros.
  uint32_t* offsets_;
  uint32_t* step_offsets_;
  std::byte* stored_;   // [plane][point][lane], for one step.
  std::byte* sampled_;  // [plane][step][point][lane]
};

}  // namespace tensorwarp
