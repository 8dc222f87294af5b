// What a resize computes, with the options and conventions that led to it forgotten.
#pragma once

#include <cstddef>
#include <vector>

#include "resize/taps.h"
#include "tensorwarp/options.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// How uint8 data is rounded. Other types are always `exact`.
enum class Rounding {
  // Once, at the end. The passes run in whichever order is cheapest.
  exact,
  // Weights are rounded to 22 bits and each pass to uint8. The passes run in the order listed.
  pillow,
  // OpenCV's linear mode, on two axes listed as width then height. Weights are multiples of 1/2048,
  // and the second pass truncates each of its two products.
  opencv,
};

struct AxisResampling {
  size_t axis;
  Taps taps;
  // Outputs on either side of those in `taps`, which take the fill value.
  size_t fill_before = 0;
  size_t fill_after = 0;
  // For the second pass of Rounding::opencv: each output's first weight. At an edge both products
  // read the same sample, so `taps` alone would not tell them apart.
  std::vector<double> first_weights = {};
};

struct Resampling {
  TensorSpec input;
  TensorSpec output;
  // Only the axes that change. May be left empty if the output has no elements.
  std::vector<AxisResampling> axes = {};
  Rounding rounding = Rounding::exact;
  double fill = 0;
};

// Judges the options. `x` has passed checked_bytes(), and so will the output.
Resampling resampling_for(const TensorSpec& x, const ResizeOptions& options);

// The gradient of `forward`, from its output's shape to its input's.
Resampling adjoint_of(const Resampling& forward);

}  // namespace tensorwarp
