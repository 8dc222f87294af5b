// The plain data that kernels read. Plans build it; kernels trust it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tensorwarp/options.h"

namespace tensorwarp {

// Kernels may read this many bytes past the end of a source.
inline constexpr size_t kSlack = 384;
// The vector size that every target has.
inline constexpr size_t kBlockBytes = 16;
// The most 32-bit lanes that any target has.
inline constexpr size_t kMaxLanes = 16;

// What a weighted sum reads and writes. The integer forms hold two 16-bit taps in each 32-bit lane.
enum class Arithmetic {
  f32,
  f64,
  u8_to_u8,
  u8_to_i16,
  i16_to_i16,
  i16_to_u8,
  pillow,  // u8 to u8. Each 22-bit weight is two words: its bits from kPillowSplit up, and the
           // rest.
  opencv,  // i16 to u8, for blends only. The two words hold one weight each.
};

inline constexpr int kPillowBits = 22;
inline constexpr int kPillowSplit = 11;
// Kernels for few taps are compiled for these precisions, as engines are slow to shift by a
// variable.
inline constexpr int kUsualWeightBits = 14;
inline constexpr int kUsualFractionBits = 7;

// An integer sum becomes a result by (sum + bias) >> shift.
struct Rescale {
  int32_t bias = 0;
  int shift = 0;
};

// Equally spaced rows to read and to write. Pitches are in bytes.
struct Rows {
  const std::byte* from;
  size_t from_pitch;
  std::byte* to;
  size_t to_pitch;
  size_t count;

  // Leaves out the first few.
  void advance(size_t rows) {
    from += rows * from_pitch;
    to += rows * to_pitch;
    count -= rows;
  }
};

// Some blocks of a table. A block is one vector of outputs, which its kernel writes whole, in one
// row after another. Rows::to is where the first of them goes.
struct Blocks {
  size_t first;
  size_t end;
};

// Each output row is a weighted sum of whole input rows.
struct BlendTable {
  struct Window {
    uint32_t first;
    uint32_t count;
    size_t weights;  // Where this window's weights start, in words.
  };

  const Window* windows;
  const void* weights;
  Rescale rescale;
};

// The commonest shuffles of four floats. Wasm engines make one instruction of a constant shuffle,
// and three of one from a table.
inline constexpr std::array<std::array<uint8_t, 4>, 14> kLanePatterns = {{
    {0, 1, 2, 3},
    {0, 0, 0, 0},
    {0, 0, 0, 1},
    {0, 0, 1, 1},
    {0, 0, 1, 2},
    {0, 1, 1, 1},
    {0, 1, 1, 2},
    {0, 1, 2, 2},
    {0, 1, 3, 3},
    {0, 2, 3, 3},
    {0, 1, 0, 1},
    {0, 1, 2, 0},
    {1, 2, 0, 1},
    {2, 0, 1, 2},
}};

// Filters along a row with outputs in lanes. For each step, a block loads one vector, moves its
// samples into place with one shuffle and multiplies them by one vector of weights.
struct LookupTable {
  struct Block {
    uint32_t from;  // Byte offset of the first load.
    uint32_t to;    // Index of the first output. The next block overwrites any unused lanes.
    uint32_t pattern = kLanePatterns.size();  // The index of its shuffle there, if it is there.
  };

  const Block* blocks;
  // One vector a block: byte indices in a vector of kBlockBytes, sample indices in a wider one.
  // Null if every sample is loaded into its own lane.
  const void* shuffles;
  const void* weights;  // [block][step][word][lane]
  size_t steps;
  size_t step_bytes;
  Rescale rescale;
};

// Filters with taps in lanes. For each step, an output loads one piece of `piece_lanes` adjacent
// lanes, and the lanes of a piece are added up at the end. Serves shrinking and grid_sample.
struct DotTable {
  const uint32_t* offsets;       // In bytes, one an output, padded to a whole vector.
  const uint32_t* step_offsets;  // In bytes, added to each of the above.
  const void* weights;           // [block][step][vector of pieces][word][lane]
  size_t steps;
  Rescale rescale;
};

// Copies one element for each output: (element & keep) | (undefined_bits & undefined).
struct GatherTable {
  const uint32_t* offsets;  // In bytes. All three lists are padded to a whole vector.
  const int32_t* keep;
  const int32_t* undefined;
  uint64_t undefined_bits;
};

// Rearranges lanes within a row. A block ORs together one shuffled load from each source.
struct ShuffleTable {
  static constexpr size_t kMaxSources = 4;
  static constexpr uint8_t kZero = 0x80;

  struct Load {
    std::array<uint8_t, kMaxLanes> shuffle;  // For each lane, the index of another, or kZero.
    uint32_t from;
    uint32_t to;  // The same for all of a block's loads. The next block overwrites unused bytes.
  };

  const Load* loads;  // [block][source]
  std::array<size_t, kMaxSources> source_pitches;
};

struct Extremes {
  uint32_t least;
  uint32_t most;
};

// How grid values become places in one plane of grid_sample's input.
struct GridGeometry {
  static constexpr size_t kMaxAxes = 6;

  struct Axis {
    int64_t length;
    uint32_t pitch;  // In bytes.
  };

  std::array<Axis, kMaxAxes> axes;  // Innermost first, like the grid's components.
  size_t rank;
  size_t taps;  // Along each axis: 1, 2 or 4.
  PaddingMode padding;
  bool align_corners;
  bool float32_steps;  // Whether a float64 kernel must round coordinates as float32 would.
};

}  // namespace tensorwarp
