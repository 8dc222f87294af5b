// From pictures to a model's input, and from its output back to pictures, each in one pass.
// An image is a uint8 tensor of [height, width, 4] RGBA.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tensorwarp/options.h"
#include "tensorwarp/plan.h"
#include "tensorwarp/result.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

struct Size {
  int64_t width = 0;
  int64_t height = 0;
};

struct Rectangle {
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  int64_t height = 0;
};

// In pixels, with (0, 0) at the top left corner of the first one.
struct Point {
  double x = 0;
  double y = 0;
};

// Where an image went in a tensor.
struct Placement {
  Size image;
  Size tensor;
  Rectangle crop;     // The part of the image that was resized.
  Rectangle content;  // Where that part lies in the tensor. A centre crop reaches past the edges.

  Point to_tensor(Point point) const;
  Point to_image(Point point) const;
  // The nearest point of the crop, for the corners of a box that reached into the padding.
  Point within_crop(Point point) const;
};

// The part of ResizeOptions that chooses a filter. Each function has a default of its own for when
// `like` is unset.
struct Convention {
  std::optional<Like> like = {};
  std::optional<Mode> mode = {};
  std::optional<bool> antialias = {};
  std::optional<bool> align_corners = {};
  std::optional<bool> half_pixel_centers = {};
  std::optional<SamplingMode> sampling_mode = {};
};

enum class Fit { stretch, letterbox, center_crop };
enum class Align { center, top_left };
enum class LengthRounding { floor, half_even, half_up };
enum class Channels { rgb, bgr, gray };
enum class Layout { nchw, nhwc };

// Lists hold one number, or one for each channel of the tensor, in its order.
struct ImageToTensorOptions {
  int64_t width = 0;
  int64_t height = 0;
  Convention convention = {};  // By default, Pillow's bilinear.
  std::optional<Rectangle> crop = {};

  Fit fit = Fit::stretch;
  // The defaults are those of Ultralytics for a centred letterbox, SAM for one at the top left and
  // torchvision for a centre crop.
  std::optional<LengthRounding> size_rounding = {};
  std::optional<LengthRounding> offset_rounding = {};
  // For a letterbox.
  std::optional<Align> align = {};
  std::vector<double> pad_value = {};
  std::optional<bool> pad_normalized = {};  // `pad_value` is written as it is.
  std::optional<int64_t> stride = {};       // Whole multiples of this much padding are left out.
  // For a centre crop. By default the image just covers the tensor.
  std::optional<int64_t> shortest_side = {};

  // A pixel value v becomes (v * scale - mean) / std, unless the type is uint8.
  std::optional<double> scale = {};  // By default 1 / 255.
  std::vector<double> mean = {};
  std::vector<double> std = {};
  Channels channels = Channels::rgb;
  Layout layout = Layout::nchw;
  Type type = Type::float32;  // Or float16 or uint8.
};

struct ResizeImageOptions {
  int64_t width = 0;
  int64_t height = 0;
  Convention convention = {};  // By default, Pillow's bicubic.
  std::optional<Rectangle> crop = {};
  bool premultiply = true;
};

using Color = std::array<uint8_t, 4>;

// With neither `threshold` nor `palette`, the one channel becomes levels of grey or of alpha.
struct MaskToImageOptions {
  // By default, those of the image that takes the alpha, or else of the placement's.
  std::optional<int64_t> width = {};
  std::optional<int64_t> height = {};
  Convention convention = {};               // By default, PyTorch's bilinear.
  std::optional<Placement> placement = {};  // To be undone.
  Layout layout = Layout::nchw;
  std::optional<int64_t> channel = {};  // The only one to use.

  std::optional<double> threshold = {};  // Each channel is a mask, set where it is above this.
  std::vector<Color> colors = {};        // One for each mask. Overlaps add up.
  std::vector<Color> palette = {};       // A pixel takes the colour of its largest channel.
  std::vector<double> range = {};        // The values that become 0 and 255.
  std::optional<Color> background = {};  // Transparent by default.
};

// What plan_image_to_tensor() does with an image of this size.
Result<Placement> place_image(Size image, const ImageToTensorOptions& options);

Result<Plan> plan_image_to_tensor(const TensorSpec& image, const ImageToTensorOptions& options);
Result<Plan> plan_resize_image(const TensorSpec& image, const ResizeImageOptions& options);
// `x` is [height, width], has channels too, or has channels and a batch of one.
Result<Plan> plan_mask_to_image(const TensorSpec& x, const MaskToImageOptions& options);
// Runs on `x` and an image, and gives that image with the mask as its alpha.
Result<Plan> plan_mask_to_alpha(const TensorSpec& x, const TensorSpec& image,
                                const MaskToImageOptions& options);

Result<Tensor> image_to_tensor(const TensorView& image, const ImageToTensorOptions& options);
Result<Tensor> resize_image(const TensorView& image, const ResizeImageOptions& options);
Result<Tensor> mask_to_image(const TensorView& x, const MaskToImageOptions& options);

}  // namespace tensorwarp
