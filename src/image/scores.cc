#include "image/scores.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "copy/stages.h"
#include "core/refusal.h"
#include "core/shape.h"
#include "image/steps.h"
#include "resize/pipeline.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

// [channels][rows][run] of the input to [rows][channels][run].
class RowsOfPlanes final : public Stage {
 public:
  RowsOfPlanes(StagePtr input, size_t channels, size_t run)
      : channels_(channels), rows_(static_cast<size_t>(input->size / channels / run)) {
    name = "rows of planes";
    size = input->size;
    grain = run;
    sources = {{std::move(input), {}}};
  }

  void produce(Stream* streams, Range range, Place to) const override {
    for (size_t done = 0; done < range.size; done += grain) {
      const uint64_t index = (range.begin + done) / grain;
      streams->write({(index % channels_ * rows_ + index / channels_) * grain, grain}, to + done);
    }
  }

 private:
  size_t channels_;
  size_t rows_;
};

struct Planes {
  StagePtr stage;  // [rows][channels][columns]
  size_t channels;
  Size size;
};

Planes planes_of(const TensorSpec& x, const MaskToImageOptions& options) {
  checked_bytes("x", x);
  require_known("layout", options.layout);
  const Dims& dims = x.dims;
  const size_t rank = dims.size();
  require((rank == 2 || rank == 3 || (rank == 4 && dims[0] == 1)) && product(dims) > 0,
          "x has dims ", dims,
          "; it must have a height and a width, and may have channels and a batch of 1");
  const bool planar = options.layout == Layout::nchw || rank == 2;
  const size_t height_axis = rank - (planar ? 2 : 3);
  const Size size = checked_size("x", {dims[height_axis + 1], dims[height_axis]});
  const auto width = static_cast<size_t>(size.width);
  const size_t all = product(dims) / width / static_cast<size_t>(size.height);
  const int64_t only = options.channel.value_or(0);
  require(only >= 0 && std::cmp_less(only, all), "channel is ", only, "; x has ", all);
  const auto first = static_cast<size_t>(only);
  const size_t channels = options.channel ? 1 : all;

  const size_t element = size_of(x.type);
  StagePtr stage = input_stage(0, x);
  if (planar) {
    const auto plane = static_cast<size_t>(stage->size / all);
    stage = channels == 1 ? sliced({stage, plane * all}, first * plane, plane)
                          : std::make_shared<RowsOfPlanes>(stage, all, width * element);
  } else {
    std::vector<uint32_t> order(channels * width);
    for (size_t i = 0; i < order.size(); ++i) {
      order[i] = static_cast<uint32_t>(i % width * all + first + i / width);
    }
    stage = picked({stage, element}, width * all, order);
  }
  return {stage, channels, size};
}

// The nearest integer to length * top / bottom.
int64_t rescaled(int64_t length, int64_t top, int64_t bottom) {
  return (2 * length * top + bottom) / (2 * bottom);
}

// Where `span` of an axis lies once that axis is resized.
Span rescaled(Span span, int64_t to, int64_t from) {
  const int64_t first = rescaled(span.first, to, from);
  return {first, rescaled(span.end(), to, from) - first};
}

}  // namespace

// Python pipelines resize a mask to the model's input, cut the padding off and resize again. One
// table for each axis does all three.
Scores scores_for(const TensorSpec& x, Size size, const MaskToImageOptions& options) {
  const Planes planes = planes_of(x, options);
  const Rectangle whole = {0, 0, planes.size.width, planes.size.height};
  const auto [image, tensor, crop, content] =
      options.placement.value_or(Placement{planes.size, planes.size, whole, whole});

  Scores scores = {nullptr, planes.channels, {}};
  std::array<Span, 2> cropped = {};
  std::array<Span, 2> kept = {};  // Of `cropped`, the part that was inside the tensor.
  for (const size_t axis : {0, 1}) {
    const Span placed = span_of(content, axis);
    cropped[axis] = rescaled(span_of(crop, axis), length_of(size, axis), length_of(image, axis));
    const Span visible = clipped({-placed.first, length_of(tensor, axis)}, placed.length);
    kept[axis] = rescaled(visible, cropped[axis].length, placed.length);
    scores.seen[axis] = {cropped[axis].first + kept[axis].first, kept[axis].length};
  }

  const Convention convention = or_default(options.convention, Like::pytorch, Mode::bilinear);
  const auto resampling = [&](Size from, Size to) {
    return resampling_to(to, {Type::float32, {from.height, from.width}}, convention);
  };
  const Resampling to_tensor = resampling(planes.size, tensor);
  const Resampling to_image =
      resampling({content.width, content.height}, {cropped[1].length, cropped[0].length});
  if (kept[0].length == 0 || kept[1].length == 0) return scores;

  const auto channels = static_cast<int64_t>(planes.channels);
  Resampling both = {.input = {x.type == Type::boolean ? Type::uint8 : x.type,
                               {planes.size.height, channels, planes.size.width}},
                     .output = {Type::float32, {kept[0].length, channels, kept[1].length}}};
  for (const size_t axis : {0, 1}) {
    Taps taps = taps_along(to_tensor, axis);
    taps = composed(taps, picking(span_of(content, axis), taps.output_length()));
    taps = composed(taps, taps_along(to_image, axis));
    both.axes.push_back({2 * axis, composed(taps, picking(kept[axis], taps.output_length()))});
  }
  scores.stage = resampled(planes.stage, std::move(both));
  return scores;
}

}  // namespace tensorwarp
