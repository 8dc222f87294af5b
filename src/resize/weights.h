// Tap tables in the number formats that kernels multiply by.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "kernels/tables.h"
#include "resize/resampling.h"

namespace tensorwarp {

// The sizes that go with an Arithmetic.
struct Format {
  size_t in_bytes;
  size_t out_bytes;
  size_t lane_bytes;
  size_t taps_per_lane;
  size_t words;
};

Format format_of(Arithmetic arithmetic);

// One filtering pass, ready to be laid out for any kernel.
struct Weights {
  Arithmetic arithmetic;
  Taps taps;  // Whole numbers, for the integer forms.
  Rescale rescale = {};
  std::vector<double> first_weights = {};  // For Arithmetic::opencv.

  // Writes the words of one lane of `output`, the lane whose first tap is `sample`.
  void write(size_t output, size_t sample, std::byte* to, size_t word_pitch) const;
};

// Passes from uint8 to uint8, with 16 bits between them, if they can promise to be within 0.6 of
// the exact result.
std::optional<std::vector<Weights>> fixed_point(std::span<const AxisResampling* const> passes);

// The libraries' own fixed point.
Weights like_pillow(const Taps& taps);
Weights like_opencv_width(const Taps& taps, bool height_follows);
Weights like_opencv_height(const AxisResampling& axis);

}  // namespace tensorwarp
