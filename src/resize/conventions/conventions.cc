// Hands a resize to the library that `like` names, whose way is reduced to tap tables.
#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/refusal.h"
#include "resize/conventions/library.h"
#include "resize/onnx.h"
#include "resize/resampling.h"

namespace tensorwarp {
namespace {

// Refuses any option that the library does not have.
void refuse_foreign_options(const ResizeOptions& options) {
  struct Option {
    const char* name;
    bool given;
    std::initializer_list<Like> owners;
  };
  using enum Like;
  const Option all[] = {
      {"antialias", options.antialias.has_value(), {onnx, pytorch, tensorflow}},
      {"roi", !options.roi.empty(), {onnx}},
      {"coordinateTransformationMode", options.coordinate_transformation_mode.has_value(), {onnx}},
      {"nearestMode", options.nearest_mode.has_value(), {onnx}},
      {"cubicCoeffA", options.cubic_coeff_a.has_value(), {onnx}},
      {"excludeOutside", options.exclude_outside.has_value(), {onnx}},
      {"extrapolationValue", options.extrapolation_value.has_value(), {onnx}},
      {"keepAspectRatioPolicy", options.keep_aspect_ratio_policy.has_value(), {onnx}},
      {"alignCorners", options.align_corners.has_value(), {pytorch, tfjs}},
      {"halfPixelCenters", options.half_pixel_centers.has_value(), {tfjs}},
      {"samplingMode", options.sampling_mode.has_value(), {coreml}},
  };
  for (const auto& [name, given, owners] : all) {
    require(!given || std::ranges::contains(owners, options.like), name,
            " is not an option when like is ", options.like, "; it belongs to ", owners);
  }
}

}  // namespace

Resampling resampling_for(const TensorSpec& x, const ResizeOptions& options) {
  require_known("like", options.like);
  refuse_foreign_options(options);
  // In the order of Like. Through a switch all would be inlined, and so compiled for a first call.
  static constexpr std::array kConventions = {resampling_like_onnx,       resampling_like_pytorch,
                                              resampling_like_pillow,     resampling_like_opencv,
                                              resampling_like_tensorflow, resampling_like_tfjs,
                                              resampling_like_coreml};
  static_assert(kConventions.size() == names(Like()).size());
  return kConventions[static_cast<size_t>(options.like)](x, options);
}

}  // namespace tensorwarp
