// How enumerators are spelt in messages and in JavaScript, in the order of their declaration.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "tensorwarp/image.h"
#include "tensorwarp/options.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

constexpr auto names(Type) {
  return std::array{"float32", "float64", "float16", "bfloat16", "int8",   "uint8", "int16",
                    "uint16",  "int32",   "uint32",  "int64",    "uint64", "bool"};
}

constexpr auto names(Like) {
  return std::array{"onnx", "pytorch", "pillow", "opencv", "tensorflow", "tfjs", "coreml"};
}

constexpr auto names(Mode) {
  return std::array{"nearest",   "linear",   "cubic",    "nearest-exact", "bilinear",
                    "trilinear", "bicubic",  "area",     "box",           "hamming",
                    "lanczos",   "lanczos3", "lanczos4", "lanczos5"};
}

constexpr auto names(CoordinateMode) {
  return std::array{"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners",
                    "asymmetric", "tf_half_pixel_for_nn", "tf_crop_and_resize"};
}

constexpr auto names(NearestMode) {
  return std::array{"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"};
}

constexpr auto names(AspectRatioPolicy) {
  return std::array{"stretch", "not_larger", "not_smaller"};
}

constexpr auto names(SamplingMode) {
  return std::array{"strict_align_endpoints", "align_endpoints", "upsample", "roi_align"};
}

constexpr auto names(PaddingMode) { return std::array{"zeros", "border", "reflection"}; }

constexpr auto names(Fit) { return std::array{"stretch", "letterbox", "center_crop"}; }
constexpr auto names(Align) { return std::array{"center", "top_left"}; }
constexpr auto names(LengthRounding) { return std::array{"floor", "half_even", "half_up"}; }
constexpr auto names(Channels) { return std::array{"rgb", "bgr", "gray"}; }
constexpr auto names(Layout) { return std::array{"nchw", "nhwc"}; }

constexpr auto names(ErrorCode) {
  return std::array{"invalid_argument", "unsupported", "too_large", "out_of_memory"};
}

template <typename Enum>
concept Named = requires(Enum value) { names(value); };

template <Named Enum>
constexpr const char* name_of(Enum value) {
  const auto all = names(value);
  const auto index = static_cast<size_t>(value);
  return index < all.size() ? all[index] : "unknown";
}

}  // namespace tensorwarp
