#include "resize/conventions/conventions.h"

#include <algorithm>
#include <initializer_list>

#include "core/refusal.h"
#include "resize/conventions/library.h"

namespace tensorwarp {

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

Resampling resampling_like(const TensorSpec& x, const ResizeOptions& options) {
  switch (options.like) {
    case Like::pytorch:
      return resampling_like_pytorch(x, options);
    case Like::pillow:
      return resampling_like_pillow(x, options);
    case Like::opencv:
      return resampling_like_opencv(x, options);
    case Like::tensorflow:
      return resampling_like_tensorflow(x, options);
    case Like::tfjs:
      return resampling_like_tfjs(x, options);
    case Like::coreml:
      return resampling_like_coreml(x, options);
    default:
      refuse(ErrorCode::invalid_argument, {"like is ", options.like, "; it must name a library"});
  }
}

}  // namespace tensorwarp
