// The operators' options, by their JavaScript names.
#include "operators.h"

#include <array>

#include "images.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp::bindings {
namespace {

ResizeOptions resize_options(OptionReader& reader) {
  ResizeOptions options;
  reader.optional("sizes", options.sizes)
      .optional("scales", options.scales)
      .optional("axes", options.axes)
      .optional("like", options.like)
      .optional("mode", options.mode)
      .optional("antialias", options.antialias)
      .optional("roi", options.roi)
      .optional("coordinateTransformationMode", options.coordinate_transformation_mode)
      .optional("nearestMode", options.nearest_mode)
      .optional("cubicCoeffA", options.cubic_coeff_a)
      .optional("excludeOutside", options.exclude_outside)
      .optional("extrapolationValue", options.extrapolation_value)
      .optional("keepAspectRatioPolicy", options.keep_aspect_ratio_policy)
      .optional("alignCorners", options.align_corners)
      .optional("halfPixelCenters", options.half_pixel_centers)
      .optional("samplingMode", options.sampling_mode)
      .finish();
  return options;
}

Result<Plan> resize(Specs inputs, OptionReader& reader) {
  return plan_resize(inputs[0], resize_options(reader));
}

Result<Plan> resize_grad(Specs inputs, OptionReader& reader) {
  Dims input_dims;
  const ResizeOptions options = resize_options(reader.required("inputDims", input_dims));
  return plan_resize_grad(inputs[0], input_dims, options);
}

Result<Plan> grid_sample(Specs inputs, OptionReader& reader) {
  GridSampleOptions options;
  reader.optional("mode", options.mode)
      .optional("paddingMode", options.padding_mode)
      .optional("alignCorners", options.align_corners)
      .finish();
  return plan_grid_sample(inputs[0], inputs[1], options);
}

Result<Plan> affine_grid(Specs inputs, OptionReader& reader) {
  AffineGridOptions options;
  reader.required("size", options.size).optional("alignCorners", options.align_corners).finish();
  return plan_affine_grid(inputs[0], options);
}

Result<Plan> nearest_upsample(Specs inputs, OptionReader& reader) {
  NearestUpsampleOptions options;
  reader.required("scales", options.scales).finish();
  return plan_nearest_upsample(inputs[0], options);
}

Result<Plan> tile(Specs inputs, OptionReader& reader) {
  TileOptions options;
  reader.required("repeats", options.repeats).finish();
  return plan_tile(inputs[0], options);
}

Result<Plan> concat(Specs inputs, OptionReader& reader) {
  ConcatOptions options;
  reader.required("axis", options.axis).finish();
  return plan_concat(inputs, options);
}

constexpr std::array kOperators = {
    Operator{"resize", 1, resize},
    Operator{"resize_grad", 1, resize_grad},
    Operator{"grid_sample", 2, grid_sample},
    Operator{"affine_grid", 1, affine_grid},
    Operator{"nearest_upsample", 1, nearest_upsample},
    Operator{"tile", 1, tile},
    Operator{"concat", 0, concat},
    Operator{"image_to_tensor", 1, image_to_tensor},
    Operator{"resize_image", 1, resize_image},
    Operator{"mask_to_image", 1, mask_to_image},
    Operator{"mask_to_alpha", 2, mask_to_alpha},
};

}  // namespace

Plan plan_for(const Operator& op, const val& tensors, const val& options) {
  std::vector<TensorSpec> specs(list_length("the list of tensors", tensors));
  require(op.input_count == 0 || specs.size() == op.input_count, "got ", specs.size(),
          " tensors; it takes ", op.input_count);
  for (size_t i = 0; i < specs.size(); ++i) specs[i] = read_spec(tensors[i]);
  OptionReader reader(options);
  return unwrap(op.plan(specs, reader));
}

const Operator& operator_named(const val& name) {
  for (const Operator& op : kOperators) {
    if (name.strictlyEquals(val(op.name))) return op;
  }
  refuse(ErrorCode::invalid_argument, {"there is no operator ", shown(name)});
}

}  // namespace tensorwarp::bindings
