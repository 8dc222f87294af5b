#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "copy/stages.h"
#include "core/shape.h"
#include "image/scores.h"
#include "kernels/kernels.h"
#include "stream/operation.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

constexpr uint32_t kOpaque = 0xFF000000;

struct Paint {
  Painting painting;
  std::vector<uint32_t> colors;
};

// Not a RowStage, whose bands would push these long rows out of the cache.
class PaintStage final : public Stage {
 public:
  PaintStage(const Scores& scores, Paint paint)
      : paint_(std::move(paint)), kernel_(kernels().pixels->paint) {
    paint_.painting.colors = paint_.colors.data();
    name = "paint";
    size = scores.stage->size / scores.channels;
    grain = static_cast<size_t>(scores.seen[1].length) * kPixelBytes;
    cycles = 0.1 * static_cast<double>(scores.stage->size);
    sources = {{scores.stage,
                {.reach = checked_row(uint64_t{grain} * scores.channels), .overreads = true}}};
  }

  void produce(Stream* streams, Range range, Place to) const override {
    const size_t channels = paint_.painting.channels;
    for (size_t done = 0; done < range.size; done += grain) {
      const std::byte* row = streams->read({(range.begin + done) * channels, grain * channels});
      kernel_(paint_.painting, reinterpret_cast<const float*>(row), grain / kPixelBytes,
              to.address() + done);
    }
  }

 private:
  Paint paint_;
  PaintKernel* kernel_;
};

class MergeStage final : public Stage {
 public:
  MergeStage(StagePtr colors, StagePtr alphas) : kernel_(kernels().pixels->merge) {
    name = "merge";
    size = colors->size;
    grain = kPixelBytes;
    cycles = kCyclesPerByte * static_cast<double>(size);
    const Demand demand = {.reach = kBandBytes, .overreads = true};
    sources = {{std::move(colors), demand}, {std::move(alphas), demand}};
  }

  void produce(Stream* streams, Range range, Place to) const override {
    for (size_t done = 0; done < range.size; done += kBandBytes) {
      const Range band = {range.begin + done, std::min(kBandBytes, range.size - done)};
      kernel_(streams[0].read(band), streams[1].read(band), band.size / kPixelBytes,
              to.address() + done);
    }
  }

 private:
  MergeKernel* kernel_;
};

uint32_t packed(Color color) { return std::bit_cast<uint32_t>(color); }

std::vector<uint32_t> packed(const char* name, const std::vector<Color>& colors, size_t channels) {
  require(colors.size() >= channels, name, " has ", colors.size(), " colours; x has ", channels,
          " channels, and each needs one");
  std::vector<uint32_t> words(channels);
  for (size_t c = 0; c < channels; ++c) words[c] = packed(colors[c]);
  return words;
}

Paint masks(const MaskToImageOptions& options, double threshold, size_t channels, bool alpha) {
  require(!std::isnan(threshold), "threshold is NaN; it must be a number");
  std::vector<Color> colors = options.colors;
  if (colors.empty() && channels == 1) colors = {{255, 255, 255, 255}};
  if (colors.empty() && channels <= 3)
    colors = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
  return {{.rule = Painting::Rule::masks,
           .base = alpha ? 0 : packed(options.background.value_or(Color())),
           .threshold = static_cast<float>(threshold)},
          packed("colors", colors, channels)};
}

Paint levels(const MaskToImageOptions& options, Type type, bool alpha) {
  std::vector<double> range = options.range;
  if (range.empty()) range = {0, type == Type::uint8 ? 255.0 : 1.0};
  require(range.size() == 2 && std::isfinite(range[1] - range[0]) && range[0] != range[1],
          "range is ", range, "; it must be two different finite numbers");
  const double gain = 255 / (range[1] - range[0]);
  return {{.rule = Painting::Rule::levels,
           .base = alpha ? 0 : kOpaque,
           .gain = static_cast<float>(gain),
           .bias = static_cast<float>(-range[0] * gain)},
          {alpha ? 0x01000000U : 0x00010101U}};
}

Paint paint_for(const MaskToImageOptions& options, Type type, size_t channels, bool alpha) {
  const bool argmax = !options.palette.empty();
  require(options.threshold.has_value() + argmax + !options.range.empty() <= 1,
          "only one of threshold, palette and range may be given");
  require(options.colors.empty() || options.threshold, "colors needs a threshold");
  require(!alpha || (!argmax && options.colors.empty() && !options.background),
          "writing alpha takes no palette, colors or background");
  require(channels == 1 || argmax || (options.threshold && !alpha), "x has ", channels,
          " channels; choose one with channel, or paint them all with threshold or palette");
  require(channels > 1 || !argmax, "palette needs several channels to choose from; there is 1");

  Paint paint =
      argmax ? Paint{{.rule = Painting::Rule::argmax}, packed("palette", options.palette, channels)}
      : options.threshold ? masks(options, *options.threshold, channels, alpha)
                          : levels(options, type, alpha);
  paint.painting.channels = channels;
  return paint;
}

Size output_size(const MaskToImageOptions& options, std::optional<Size> usual) {
  if (options.placement) check_placement(*options.placement);
  if (!usual && options.placement) usual = options.placement->image;
  if (usual && !options.width && !options.height) return *usual;
  require(options.width && options.height,
          "width and height are both needed, unless a placement gives them");
  return checked_size("the output", {*options.width, *options.height});
}

StagePtr painted(const TensorSpec& x, Size size, const MaskToImageOptions& options, bool alpha) {
  const size_t bytes = checked_bytes("the output", image_spec(size));
  const Scores scores = scores_for(x, size, options);
  Paint paint = paint_for(options, x.type, scores.channels, alpha);
  const Color background = options.background.value_or(Color());
  const auto element = std::as_bytes(std::span(background));
  if (!scores.stage) return filled(element, bytes);

  StagePtr stage = std::make_shared<PaintStage>(scores, std::move(paint));
  size_t unit = kPixelBytes;
  for (const size_t axis : {1, 0}) {
    const auto along = [&](int64_t length) { return static_cast<size_t>(length) * unit; };
    const Span seen = scores.seen[axis];
    stage = padded({stage, along(seen.length)}, along(seen.first),
                   along(length_of(size, axis) - seen.end()), element);
    unit = along(length_of(size, axis));
  }
  return stage;
}

}  // namespace

Result<Plan> plan_mask_to_image(const TensorSpec& x, const MaskToImageOptions& options) {
  return make_plan("mask_to_image", {&x, 1}, [&] {
    const Size size = output_size(options, {});
    return drain(painted(x, size, options, false), image_spec(size));
  });
}

Result<Plan> plan_mask_to_alpha(const TensorSpec& x, const TensorSpec& image,
                                const MaskToImageOptions& options) {
  return make_plan("mask_to_image", std::array{x, image}, [&] {
    const Size size = output_size(options, size_of_image(image));
    require(image_spec(size) == image, "width and height are ", size.width, " and ", size.height,
            "; the image that takes the alpha has ", image.dims[1], " and ", image.dims[0]);
    return drain(
        std::make_shared<MergeStage>(input_stage(1, image), painted(x, size, options, true)),
        image);
  });
}

}  // namespace tensorwarp
