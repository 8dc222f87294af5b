// The image functions' options, by their JavaScript names, and placements in both directions.
#include "images.h"

#include <emscripten/bind.h>

#include "image/geometry.h"

namespace tensorwarp::bindings {
namespace {

// A list, of which a lone number is the short form.
struct PerChannel {
  std::vector<double> values;

  friend void read(const char* name, const val& value, PerChannel& list) {
    if (!value.isNumber()) return bindings::read(name, value, list.values);
    list.values = {value.as<double>()};
  }
};

std::vector<double> per_channel(OptionReader& reader, const char* name) {
  PerChannel list;
  reader.optional(name, list);
  return list.values;
}

Convention convention_of(OptionReader& reader) {
  Convention convention;
  reader.optional("like", convention.like)
      .optional("mode", convention.mode)
      .optional("antialias", convention.antialias)
      .optional("alignCorners", convention.align_corners)
      .optional("halfPixelCenters", convention.half_pixel_centers)
      .optional("samplingMode", convention.sampling_mode);
  return convention;
}

ImageToTensorOptions tensor_options(OptionReader& reader) {
  ImageToTensorOptions options = {.convention = convention_of(reader),
                                  .pad_value = per_channel(reader, "padValue"),
                                  .mean = per_channel(reader, "mean"),
                                  .std = per_channel(reader, "std")};
  reader.required("width", options.width)
      .required("height", options.height)
      .optional("crop", options.crop)
      .optional("fit", options.fit)
      .optional("sizeRounding", options.size_rounding)
      .optional("offsetRounding", options.offset_rounding)
      .optional("align", options.align)
      .optional("padNormalized", options.pad_normalized)
      .optional("stride", options.stride)
      .optional("shortestSide", options.shortest_side)
      .optional("scale", options.scale)
      .optional("channels", options.channels)
      .optional("layout", options.layout)
      .optional("type", options.type)
      .finish();
  return options;
}

MaskToImageOptions mask_options(OptionReader& reader) {
  MaskToImageOptions options = {.convention = convention_of(reader)};
  reader.optional("width", options.width)
      .optional("height", options.height)
      .optional("placement", options.placement)
      .optional("layout", options.layout)
      .optional("channel", options.channel)
      .optional("threshold", options.threshold)
      .optional("colors", options.colors)
      .optional("palette", options.palette)
      .optional("range", options.range)
      .optional("background", options.background)
      .finish();
  return options;
}

val object_of(std::initializer_list<std::pair<const char*, int64_t>> fields) {
  val object = val::object();
  for (const auto& [key, value] : fields) object.set(key, static_cast<double>(value));
  return object;
}

val object_of(Size size) { return object_of({{"width", size.width}, {"height", size.height}}); }

val object_of(const Rectangle& area) {
  return object_of({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

val place(const val& image, const val& options) {
  return answer("place_image", [&] {
    OptionReader reader(options);
    const Placement placement =
        placement_for(size_of_image(read_spec(image)), tensor_options(reader));
    val object = val::object();
    object.set("image", object_of(placement.image));
    object.set("tensor", object_of(placement.tensor));
    object.set("crop", object_of(placement.crop));
    object.set("content", object_of(placement.content));
    return object;
  });
}

// `coordinates` has x and y in turn. Boxes only go to the image.
val map_coordinates(const val& given, const val& coordinates, bool to_image, bool boxes) {
  return answer("map_coordinates", [&] {
    const char* name = boxes ? "boxes" : "points";
    Placement placement;
    std::vector<double> numbers;
    read("placement", given, placement);
    read(name, coordinates, numbers);
    const size_t each = boxes ? 4 : 2;
    require(numbers.size() % each == 0, name, " has ", numbers.size(), " numbers; each takes ",
            each);

    val mapped = val::array();
    for (size_t i = 0; i < numbers.size(); i += 2) {
      Point point = {numbers[i], numbers[i + 1]};
      point = to_image ? placement.to_image(point) : placement.to_tensor(point);
      if (boxes) point = placement.within_crop(point);
      mapped.set(i, point.x);
      mapped.set(i + 1, point.y);
    }
    return mapped;
  });
}

}  // namespace

Result<Plan> image_to_tensor(Specs inputs, OptionReader& reader) {
  return plan_image_to_tensor(inputs[0], tensor_options(reader));
}

Result<Plan> resize_image(Specs inputs, OptionReader& reader) {
  ResizeImageOptions options = {.convention = convention_of(reader)};
  reader.required("width", options.width)
      .required("height", options.height)
      .optional("crop", options.crop)
      .optional("premultiply", options.premultiply)
      .finish();
  return plan_resize_image(inputs[0], options);
}

Result<Plan> mask_to_image(Specs inputs, OptionReader& reader) {
  return plan_mask_to_image(inputs[0], mask_options(reader));
}

Result<Plan> mask_to_alpha(Specs inputs, OptionReader& reader) {
  return plan_mask_to_alpha(inputs[0], inputs[1], mask_options(reader));
}

EMSCRIPTEN_BINDINGS(images) {
  emscripten::function("place_image", place);
  emscripten::function("map_coordinates", map_coordinates);
}

}  // namespace tensorwarp::bindings
