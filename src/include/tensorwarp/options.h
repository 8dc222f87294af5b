#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace tensorwarp {

// Whose conventions a resize follows. `onnx` is Resize-19.
enum class Like { onnx, pytorch, pillow, opencv, tensorflow, tfjs, coreml };

// Every library's names for its filters. ONNX has nearest, linear and cubic.
enum class Mode {
  nearest,
  linear,
  cubic,
  nearest_exact,
  bilinear,
  trilinear,
  bicubic,
  area,
  box,
  hamming,
  lanczos,
  lanczos3,
  lanczos4,
  lanczos5,
};

enum class CoordinateMode {
  half_pixel,
  half_pixel_symmetric,
  pytorch_half_pixel,
  align_corners,
  asymmetric,
  tf_half_pixel_for_nn,
  tf_crop_and_resize,
};

enum class NearestMode { round_prefer_floor, round_prefer_ceil, floor, ceil };
enum class AspectRatioPolicy { stretch, not_larger, not_smaller };
enum class SamplingMode { strict_align_endpoints, align_endpoints, upsample, roi_align };
enum class PaddingMode { zeros, border, reflection };

// An option left unset takes the default of the library that `like` names, and one that this
// library does not have is refused. An empty list is unset.
struct ResizeOptions {
  // Exactly one of the two, with one entry for each of `axes`.
  std::vector<int64_t> sizes = {};
  std::vector<double> scales = {};
  std::vector<int64_t> axes = {};
  Like like = Like::onnx;
  std::optional<Mode> mode = {};
  std::optional<bool> antialias = {};  // ONNX, PyTorch and TensorFlow.

  // ONNX.
  std::vector<double> roi = {};
  std::optional<CoordinateMode> coordinate_transformation_mode = {};
  std::optional<NearestMode> nearest_mode = {};
  std::optional<double> cubic_coeff_a = {};
  std::optional<bool> exclude_outside = {};
  std::optional<double> extrapolation_value = {};
  std::optional<AspectRatioPolicy> keep_aspect_ratio_policy = {};

  std::optional<bool> align_corners = {};          // PyTorch and TensorFlow.js.
  std::optional<bool> half_pixel_centers = {};     // TensorFlow.js.
  std::optional<SamplingMode> sampling_mode = {};  // Core ML.
};

struct GridSampleOptions {
  Mode mode = Mode::linear;  // nearest, linear (or bilinear) or cubic (or bicubic).
  PaddingMode padding_mode = PaddingMode::zeros;
  bool align_corners = false;
};

struct AffineGridOptions {
  std::vector<int64_t> size = {};  // N, C, H, W or N, C, D, H, W.
  bool align_corners = false;
};

struct NearestUpsampleOptions {
  std::vector<int64_t> scales = {};  // One for each axis.
};

struct TileOptions {
  std::vector<int64_t> repeats = {};  // One for each axis.
};

struct ConcatOptions {
  int64_t axis = 0;
};

}  // namespace tensorwarp
