#include "image/geometry.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/refusal.h"
#include "core/shape.h"

namespace tensorwarp {
namespace {

// Keeps products of two lengths exact in a double.
constexpr int64_t kMaxSide = int64_t{1} << 26;

double real(int64_t value) { return static_cast<double>(value); }

int64_t rounded(double value, LengthRounding rounding) {
  if (rounding == LengthRounding::half_even) return static_cast<int64_t>(std::nearbyint(value));
  return static_cast<int64_t>(rounding == LengthRounding::half_up ? value + 0.5 : value);
}

void refuse_options_of_other_fits(const ImageToTensorOptions& options) {
  struct Option {
    const char* name;
    bool misplaced;
  };
  const bool letterbox = options.fit == Fit::letterbox;
  const bool stretch = options.fit == Fit::stretch;
  const Option all[] = {
      {"sizeRounding", options.size_rounding && stretch},
      {"offsetRounding", options.offset_rounding && stretch},
      {"align", options.align && !letterbox},
      {"padValue", !options.pad_value.empty() && !letterbox},
      {"padNormalized", options.pad_normalized && !letterbox},
      {"stride", options.stride && !letterbox},
      {"shortestSide", options.shortest_side && options.fit != Fit::center_crop},
  };
  for (const auto& [name, misplaced] : all) {
    require(!misplaced, name, " is not an option when fit is ", options.fit);
  }
}

// The arithmetic is Ultralytics' and SAM's, in their order.
void letterbox(const ImageToTensorOptions& options, Placement& placement) {
  const bool centered = options.align.value_or(Align::center) == Align::center;
  const LengthRounding size_rounding = options.size_rounding.value_or(
      centered ? LengthRounding::half_even : LengthRounding::half_up);
  const int64_t stride = options.stride.value_or(INT64_MAX);
  require(stride > 0, "stride is ", stride, "; it must be above 0");

  auto& [image, tensor, crop, content] = placement;
  const double scale =
      std::min(real(tensor.width) / real(crop.width), real(tensor.height) / real(crop.height));
  const auto place = [&](int64_t length, int64_t& room) {
    const int64_t resized = std::max<int64_t>(rounded(real(length) * scale, size_rounding), 1);
    const int64_t padding = (room - resized) % stride;
    room = resized + padding;
    const auto rounding = options.offset_rounding.value_or(LengthRounding::floor);
    return Span{centered ? rounded(real(padding) / 2, rounding) : 0, resized};
  };
  const Span columns = place(crop.width, tensor.width);
  const Span rows = place(crop.height, tensor.height);
  content = {columns.first, rows.first, columns.length, rows.length};
}

// The arithmetic is torchvision's Resize and CenterCrop, which pads an image that is too small.
void center_crop(const ImageToTensorOptions& options, Placement& placement) {
  auto& [image, tensor, crop, content] = placement;
  const bool by_width = options.shortest_side
                            ? crop.width <= crop.height
                            : tensor.width * crop.height >= tensor.height * crop.width;
  const int64_t side = options.shortest_side.value_or(by_width ? tensor.width : tensor.height);
  require(side > 0 && side <= kMaxSide, "shortestSide is ", side, "; it must be from 1 to ",
          kMaxSide);

  const auto place = [&](int64_t length, int64_t room) {
    const int64_t resized = rounded(real(side * length) / real(by_width ? crop.width : crop.height),
                                    options.size_rounding.value_or(LengthRounding::floor));
    const auto rounding = options.offset_rounding.value_or(LengthRounding::half_even);
    return Span{
        resized < room ? (room - resized) / 2 : -rounded(real(resized - room) / 2, rounding),
        resized};
  };
  const Span columns = place(crop.width, tensor.width);
  const Span rows = place(crop.height, tensor.height);
  content = {columns.first, rows.first, columns.length, rows.length};
}

Point mapped(Point point, const Rectangle& from, const Rectangle& to) {
  return {(point.x - real(from.x)) * real(to.width) / real(from.width) + real(to.x),
          (point.y - real(from.y)) * real(to.height) / real(from.height) + real(to.y)};
}

}  // namespace

Point Placement::to_tensor(Point point) const { return mapped(point, crop, content); }
Point Placement::to_image(Point point) const { return mapped(point, content, crop); }

Point Placement::within_crop(Point point) const {
  return {std::clamp(point.x, real(crop.x), real(crop.x + crop.width)),
          std::clamp(point.y, real(crop.y), real(crop.y + crop.height))};
}

Span clipped(Span span, int64_t length) {
  const int64_t first = std::max<int64_t>(span.first, 0);
  return {first, std::min(span.end(), length) - first};
}

Size checked_size(std::string_view what, Size size) {
  const auto [least, most] = std::minmax(size.width, size.height);
  if (least < 1 || most > kMaxSide) {
    refuse(least < 1 ? ErrorCode::invalid_argument : ErrorCode::too_large,
           {what, " has width ", size.width, " and height ", size.height,
            "; each must be from 1 to ", kMaxSide});
  }
  return size;
}

Size size_of_image(const TensorSpec& image) {
  require(image.type == Type::uint8 && image.dims.size() == 3 && image.dims[2] == 4,
          "the image is ", image, "; it must be uint8 [height, width, 4]");
  const Size size = checked_size("the image", {image.dims[1], image.dims[0]});
  checked_bytes("the image", image);
  return size;
}

Rectangle checked_crop(const std::optional<Rectangle>& crop, Size image) {
  if (!crop) return {0, 0, image.width, image.height};
  const auto [x, y, width, height] = *crop;
  checked_size("crop", {width, height});
  require(x >= 0 && y >= 0 && x <= image.width - width && y <= image.height - height, "crop is ",
          width, " x ", height, " at (", x, ", ", y, "); it must lie within the image of ",
          image.width, " x ", image.height);
  return *crop;
}

void check_placement(const Placement& placement) {
  checked_crop(placement.crop, checked_size("placement.image", placement.image));
  const Size tensor = checked_size("placement.tensor", placement.tensor);
  const auto [x, y, width, height] = placement.content;
  checked_size("placement.content", {width, height});
  require(x > -width && y > -height && x < tensor.width && y < tensor.height,
          "placement.content is at (", x, ", ", y, "); it must meet the tensor");
}

TensorSpec image_spec(Size size) { return {Type::uint8, {size.height, size.width, 4}}; }

Placement placement_for(Size image, const ImageToTensorOptions& options) {
  require_known("fit", options.fit);
  refuse_options_of_other_fits(options);
  Placement placement = {.image = checked_size("the image", image),
                         .tensor = checked_size("the tensor", {options.width, options.height}),
                         .crop = checked_crop(options.crop, image),
                         .content = {0, 0, options.width, options.height}};
  if (options.fit == Fit::letterbox) letterbox(options, placement);
  if (options.fit == Fit::center_crop) center_crop(options, placement);
  checked_size("the resized image", {placement.content.width, placement.content.height});
  return placement;
}

Result<Placement> place_image(Size image, const ImageToTensorOptions& options) {
  return guarded("place_image", [&] { return placement_for(image, options); });
}

}  // namespace tensorwarp
