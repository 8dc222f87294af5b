// The row kernels of one instruction set. Kernels never allocate or fail.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "kernels/pixels.h"
#include "kernels/tables.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// Writes rows.count rows of `width` elements, from the windows that start at `first`.
// rows.from is input row `origin`.
using BlendKernel = void(const BlendTable&, size_t first, size_t origin, size_t width, const Rows&);
using LookupKernel = void(const LookupTable&, Blocks, const Rows&);
using DotKernel = void(const DotTable&, Blocks, const Rows&);
using GatherKernel = void(const GatherTable&, Blocks, const Rows&);
// Fills the offsets and weights of a DotTable for `count` grid points. With one tap, the weights
// are a GatherTable's `keep` and then its `undefined`, each of `count` rounded up to kMaxLanes.
using LocateKernel = void(const GridGeometry&, const std::byte* grid, size_t count,
                          uint32_t* offsets, std::byte* weights);
using ExtremesKernel = Extremes(const uint32_t* offsets, size_t count);
using ConvertKernel = void(const std::byte* from, size_t count, std::byte* to);
// Reads `sources` in place of Rows::from.
using ShuffleKernel = void(const ShuffleTable&, Blocks, const std::byte* const* sources,
                           const Rows&);
// Writes `times` copies of the first `run` bytes of each row, one after the other.
using RepeatKernel = void(const Rows&, size_t run, size_t times);
// Writes each run of a row twice, and each such row `times` times. Rows hold at least kBlockBytes.
using DoubleKernel = void(const Rows&, size_t times);
// Reads `bytes` bytes of each plane.
using InterleaveKernel = void(const std::byte* const* planes, size_t bytes, std::byte* to);

struct Kernels {
  std::string_view target;
  size_t vector_bytes;
  double shuffle_cycles;  // What a shuffle by a table costs.

  BlendKernel* (*blend)(Arithmetic);
  // `vector_bytes` is the target's own or kBlockBytes.
  LookupKernel* (*lookup)(Arithmetic, size_t vector_bytes, const LookupTable&);
  // `piece_lanes` is 2, 4 or all of a vector's.
  DotKernel* (*dot)(Arithmetic, size_t piece_lanes, size_t steps, Rescale);
  GatherKernel* (*gather)(size_t element_bytes);
  // Reads a grid of float32 or float64, and writes weights of the same type.
  LocateKernel* (*locate)(Type, const GridGeometry&);
  ExtremesKernel* extremes;
  // Between a type and its working type, or float32 and float64; else null. Between int8 and uint8
  // it adds or subtracts 128.
  ConvertKernel* (*convert)(Type from, Type to);
  // Moves lanes of 1 byte in vectors of kBlockBytes, or of 4 bytes in the target's wider vectors.
  ShuffleKernel* (*shuffle)(size_t sources, size_t lane_bytes);
  DoubleKernel* (*double_runs)(size_t run);  // For runs of 1, 2, 4 or 8 bytes.
  // For 2 to 4 planes, with elements of 1, 2 or 4 bytes.
  InterleaveKernel* (*interleave)(size_t planes, size_t element_bytes);
  RepeatKernel* repeat;
  BlendKernel* pick;  // Copies the first row of each window. Its `width` is in bytes.
  const PixelKernels* pixels;

  // The outputs in a block of `gather`, or of `dot` on floats: as many as a vector has 32-bit
  // lanes, or elements if those are fewer.
  size_t block_outputs(size_t element_bytes) const {
    return vector_bytes / (element_bytes < 4 ? 4 : element_bytes);
  }
};

// Those of target(). A plan keeps the ones it was made with.
const Kernels& kernels();

}  // namespace tensorwarp
