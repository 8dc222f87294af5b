#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/shape.h"
#include "image/steps.h"
#include "kernels/kernels.h"
#include "resize/pipeline.h"
#include "stream/convert.h"
#include "stream/operation.h"
#include "stream/outlet.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

// What is written for each pixel, and around the pixels.
struct Format {
  Normalization normalization;
  size_t channels;
  std::array<float, 3> padding;  // In the tensor's order.
};

// Normalises a stream of pixels into the planes of a tensor. A unit is one row of every plane.
class TensorWriter final : public Operation {
 public:
  TensorWriter(StagePtr pixels, const Placement& placement, const Format& format, TensorSpec spec)
      : pixels_(std::move(pixels)), format_(format), kernels_(kernels()) {
    const Span rows = clipped(span_of(placement.content, 0), placement.tensor.height);
    const Span columns = clipped(span_of(placement.content, 1), placement.tensor.width);
    top_ = static_cast<size_t>(rows.first);
    bottom_ = static_cast<size_t>(rows.end());
    left_ = static_cast<size_t>(columns.first);
    right_ = static_cast<size_t>(columns.end());
    width_ = static_cast<size_t>(placement.tensor.width);
    source_row_ = checked_row(pixels_->size / (bottom_ - top_));
    planes_ = format.normalization.interleaves ? 1 : format.channels;
    row_ = width_ * format.channels / planes_;
    band_rows_ = std::max<size_t>(kBandBytes / sizeof(float) / row_, 1);

    output = std::move(spec);
    units = static_cast<size_t>(placement.tensor.height);
    cycles = pixels_->total_cycles() + 0.4 * static_cast<double>(product(output.dims));
    table_bytes = pixels_->total_table_bytes();
  }

  std::string describe() const override { return pixels_->describe() + " > normalize"; }

 private:
  struct Writer final : Worker {
    Writer(const TensorWriter& plan, std::span<const Place> from, Place to, Scratch& scratch)
        : owner(plan),
          stream(*plan.pixels_, {.reach = plan.source_row_, .overreads = true}, from, scratch),
          outlet(to, Type::float32, plan.output.type, plan.band_rows_ * plan.row_ * plan.planes_,
                 plan.kernels_, scratch) {}

    void run(size_t first_unit, size_t end_unit) override {
      for (size_t y = first_unit; y < end_unit; y += owner.band_rows_) {
        owner.write_band(y, std::min(owner.band_rows_, end_unit - y), stream, outlet);
      }
      outlet.flush();
    }

    const TensorWriter& owner;
    Stream stream;
    Outlet outlet;
  };

  Worker* start(std::span<const Place> from, Place to, Scratch& scratch) const override {
    return scratch.make<Writer>(*this, from, to, scratch);
  }

  void write_band(size_t first, size_t rows, Stream& stream, Outlet& outlet) const {
    const Outlet::Claim band = outlet.claim(first * row_, rows * row_, units * row_, planes_);
    const size_t pixel_bytes = sizeof(float) * format_.channels / planes_;
    const auto* padding = reinterpret_cast<const std::byte*>(format_.padding.data());
    for (size_t y = first; y < first + rows; ++y) {
      std::byte* row = band.memory + (y - first) * width_ * pixel_bytes;
      const auto pad = [&](size_t begin, size_t end) {
        if (begin == end) return;
        kernels_.repeat({padding, pixel_bytes, row + begin * pixel_bytes, band.pitch, planes_},
                        pixel_bytes, end - begin);
      };
      if (y < top_ || y >= bottom_) {
        pad(0, width_);
        continue;
      }
      pad(0, left_);
      kernels_.pixels->normalize(format_.normalization,
                                 stream.read({uint64_t{y - top_} * source_row_, source_row_}),
                                 right_ - left_, row + left_ * pixel_bytes, band.pitch);
      pad(right_, width_);
    }
  }

  StagePtr pixels_;
  Format format_;
  const Kernels& kernels_;
  size_t top_, bottom_, left_, right_;  // The edges of the pixels.
  size_t width_;
  size_t source_row_;  // In bytes.
  size_t planes_;
  size_t row_;  // The elements in one row of one plane.
  size_t band_rows_;
};

double for_channel(const char* name, const std::vector<double>& list, size_t channel,
                   size_t channels, double otherwise) {
  if (list.empty()) return otherwise;
  require(list.size() == 1 || list.size() == channels, name, " is ", list,
          "; it must be one number, or one for each of the ", channels, " channels");
  const double value = list[channel % list.size()];
  require(std::isfinite(value), name, " is ", list, "; each must be finite");
  return value;
}

Format format_for(const ImageToTensorOptions& options, Normalization::Source source) {
  const bool bytes = options.type == Type::uint8;
  require(!bytes || (!options.scale && options.mean.empty() && options.std.empty()),
          "type is 'uint8', which holds pixel values; it takes no scale, mean or std");
  const double scale = options.scale.value_or(bytes ? 1 : 1.0 / 255);
  require(std::isfinite(scale), "scale is ", scale, "; it must be finite");

  const size_t channels = options.channels == Channels::gray ? 1 : 3;
  const bool swaps = options.channels == Channels::bgr;
  Format format = {{source, swaps, options.layout == Layout::nhwc, {}, {}}, channels, {}};
  for (size_t c = 0; c < channels; ++c) {
    const double mean = for_channel("mean", options.mean, c, channels, 0);
    const double deviation = for_channel("std", options.std, c, channels, 1);
    const double pad = for_channel("padValue", options.pad_value, c, channels, 0);
    require(deviation != 0, "std is ", options.std, "; none may be 0");
    require(!bytes || (pad >= 0 && pad <= 255), "padValue is ", options.pad_value,
            "; in a uint8 tensor it must be from 0 to 255");
    const size_t from = swaps ? 2 - c : c;
    format.normalization.gains[from] = static_cast<float>(scale / deviation);
    format.normalization.biases[from] = static_cast<float>(-mean / deviation);
    format.padding[c] = static_cast<float>(
        options.pad_normalized.value_or(false) ? pad : (pad * scale - mean) / deviation);
  }
  return format;
}

// Leaves out the outputs that a centre crop cuts off.
void keep_visible(Resampling& resampling, const Placement& placement, size_t axis) {
  const Span content = span_of(placement.content, axis);
  Span kept = clipped(content, length_of(placement.tensor, axis));
  if (kept.length == content.length) return;
  kept.first -= content.first;
  resampling.output.dims[axis] = kept.length;

  Taps taps =
      composed(taps_along(resampling, axis), picking(kept, static_cast<size_t>(content.length)));
  const auto changed = std::ranges::find(resampling.axes, axis, &AxisResampling::axis);
  if (changed == resampling.axes.end()) return resampling.axes.push_back({axis, std::move(taps)});
  changed->taps = std::move(taps);
  if (auto& weights = changed->first_weights; !weights.empty()) {
    weights.erase(weights.begin(), weights.begin() + static_cast<ptrdiff_t>(kept.first));
    weights.resize(static_cast<size_t>(kept.length));
  }
}

OperationPtr image_operation(const TensorSpec& image, const ImageToTensorOptions& options) {
  const Placement placement = placement_for(size_of_image(image), options);
  require_known("channels", options.channels);
  require_known("layout", options.layout);
  constexpr std::array kTypes = {Type::float32, Type::float16, Type::uint8};
  require(std::ranges::contains(kTypes, options.type), "type is ", options.type,
          "; it must be one of ", kTypes);

  const bool gray = options.channels == Channels::gray;
  const int64_t channels = gray ? 1 : 3;
  const auto [width, height] = placement.tensor;
  TensorSpec output = {options.type, options.layout == Layout::nchw
                                         ? Dims{1, channels, height, width}
                                         : Dims{1, height, width, channels}};
  checked_bytes("the output", output);

  // Pillow and OpenCV resize bytes. The others resize float tensors, and round nothing.
  const Convention convention = or_default(options.convention, Like::pillow, Mode::bilinear);
  const bool in_bytes = convention.like == Like::pillow || convention.like == Like::opencv ||
                        options.type == Type::uint8;
  using enum Normalization::Source;
  const Format format = format_for(options, gray       ? gray_floats
                                            : in_bytes ? rgba_bytes
                                                       : rgba_floats);

  const TensorSpec source = {in_bytes ? Type::uint8 : Type::float32,
                             {placement.crop.height, placement.crop.width, gray ? 1 : 4}};
  Resampling resampling =
      resampling_to({placement.content.width, placement.content.height}, source, convention);
  resampling.input.type = Type::uint8;
  for (const size_t axis : {0, 1}) keep_visible(resampling, placement, axis);

  StagePtr stage = cropped_input(image, placement.crop);
  if (gray) {
    const PixelKernels& pixels = *kernels().pixels;
    stage =
        mapped_pixels("gray", stage,
                      convention.like == Like::opencv ? pixels.opencv_gray : pixels.pillow_gray, 1);
  }
  stage = resampled(stage, std::move(resampling));
  if (gray) stage = converted(stage, source.type, Type::float32);
  return std::make_shared<TensorWriter>(stage, placement, format, std::move(output));
}

}  // namespace

Result<Plan> plan_image_to_tensor(const TensorSpec& image, const ImageToTensorOptions& options) {
  return make_plan("image_to_tensor", {&image, 1}, [&] { return image_operation(image, options); });
}

}  // namespace tensorwarp
