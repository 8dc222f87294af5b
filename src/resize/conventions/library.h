// What the files of the libraries share. Each keeps its library's own precision and order of
// operations, because the last bit of a coordinate decides which sample is nearest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "resize/resampling.h"
#include "resize/taps.h"
#include "tensorwarp/options.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

Resampling resampling_like_pytorch(const TensorSpec& x, const ResizeOptions& options);
Resampling resampling_like_pillow(const TensorSpec& x, const ResizeOptions& options);
Resampling resampling_like_opencv(const TensorSpec& x, const ResizeOptions& options);
Resampling resampling_like_tensorflow(const TensorSpec& x, const ResizeOptions& options);
Resampling resampling_like_tfjs(const TensorSpec& x, const ResizeOptions& options);
Resampling resampling_like_coreml(const TensorSpec& x, const ResizeOptions& options);

// The mode asked for, which must be one of `modes`. The first is the default.
Mode chosen_mode(const TensorSpec& x, const ResizeOptions& options,
                 std::initializer_list<Mode> modes);

// The two axes of a library that only resizes images: by default `height` and the next one.
// A negative `height` counts from the back.
std::vector<size_t> image_axes(const TensorSpec& x, const ResizeOptions& options, int64_t height);

// One axis, from length n to length m. The lengths are whole, and doubles for the formulas' sake.
struct Extent {
  size_t axis;
  double n;
  double m;
  double given_scale;  // 0 if `sizes` was given.

  double scale() const { return given_scale != 0 ? given_scale : m / n; }
  size_t inputs() const { return static_cast<size_t>(n); }
  size_t outputs() const { return static_cast<size_t>(m); }
};

struct Draft {
  Resampling resampling;  // With no taps yet.
  // Innermost first, so width comes before height. Empty if the output is.
  std::vector<Extent> extents;
};

// `scaled` gives the length that a scale leads to.
Draft draft_for(const TensorSpec& x, const ResizeOptions& options, const std::vector<size_t>& axes,
                double (*scaled)(double length, double scale));
double scaled_down(double length, double scale);
double scaled_to_even(double length, double scale);

// The table made by calling add(taps, i) for each output i.
Taps tabulate(const Extent& extent, const auto& add) {
  Taps taps(extent.inputs());
  taps.reserve(extent.outputs());
  for (size_t i = 0; i < extent.outputs(); ++i) add(taps, static_cast<double>(i));
  return taps;
}

// The next output is the sample whose cell [j, j + 1) holds `position`.
void add_cell(Taps& taps, double position);
// The next output weighs each cell by its overlap with [begin, end), divided by `width`.
void add_overlaps(Taps& taps, double begin, double end, double width);

inline double to_float32(double value) { return static_cast<float>(value); }
double sinc(double x);
Filter lanczos_filter(double lobes);

}  // namespace tensorwarp
