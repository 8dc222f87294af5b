// The kernels of the image functions, and the plain data that they read.
// A pixel is four bytes of RGBA, which a uint32_t holds with red lowest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tensorwarp {

inline constexpr size_t kPixelBytes = 4;

// Channel c of the source is multiplied by gains[c], and biases[c] is added.
struct Normalization {
  enum class Source { rgba_bytes, rgba_floats, gray_floats };

  Source source;
  bool swaps_red_and_blue;
  bool interleaves;
  std::array<float, 3> gains;
  std::array<float, 3> biases;
};

// How rows of scores, one for each channel, become a row of pixels.
struct Painting {
  enum class Rule {
    masks,   // The saturated sum of the colours of the channels above `threshold`, or `base`.
    argmax,  // The colour of the first largest channel.
    levels,  // base + colors[0] * level, where the level is score * gain + bias as a byte.
  };

  Rule rule;
  size_t channels = 0;
  const uint32_t* colors = nullptr;
  uint32_t base = 0;
  float threshold = 0;
  float gain = 0;
  float bias = 0;
};

using PixelKernel = void(const std::byte* from, size_t count, std::byte* to);
// The colours of one row with the alpha of another. `to` may be `colors`.
using MergeKernel = void(const std::byte* colors, const std::byte* alphas, size_t count,
                         std::byte* to);
// Writes floats. Unless they are interleaved, channels lie `pitch` bytes apart.
using NormalizeKernel = void(const Normalization&, const std::byte* from, size_t count,
                             std::byte* to, size_t pitch);
// `scores` is [channels][count].
using PaintKernel = void(const Painting&, const float* scores, size_t count, std::byte* to);

struct PixelKernels {
  PixelKernel* premultiply;
  PixelKernel* unpremultiply;
  PixelKernel* pillow_gray;  // To one byte a pixel.
  PixelKernel* opencv_gray;
  MergeKernel* merge;
  NormalizeKernel* normalize;
  PaintKernel* paint;
};

}  // namespace tensorwarp
