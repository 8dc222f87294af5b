#include "image/steps.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "copy/stages.h"

namespace tensorwarp {
namespace {

class PixelStage final : public RowStage {
 public:
  PixelStage(const char* kind, StagePtr source, PixelKernel* kernel, size_t bytes)
      : RowStage(kind, std::move(source), kPixelBytes, bytes), kernel_(kernel) {
    cycles = static_cast<double>(row_count());
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    kernel_(from, rows, to);
  }

  PixelKernel* kernel_;
};

}  // namespace

Convention or_default(Convention convention, Like like, Mode mode) {
  if (convention.like) return convention;
  convention.like = like;
  convention.mode = convention.mode.value_or(mode);
  return convention;
}

Resampling resampling_to(Size size, const TensorSpec& x, const Convention& convention) {
  return resampling_for(x, {.sizes = {size.height, size.width},
                            .axes = {0, 1},
                            .like = convention.like.value_or(Like::onnx),
                            .mode = convention.mode,
                            .antialias = convention.antialias,
                            .align_corners = convention.align_corners,
                            .half_pixel_centers = convention.half_pixel_centers,
                            .sampling_mode = convention.sampling_mode});
}

Taps taps_along(const Resampling& resampling, size_t axis) {
  for (const AxisResampling& changed : resampling.axes) {
    if (changed.axis == axis) return changed.taps;
  }
  const int64_t length = resampling.input.dims[axis];
  return picking({0, length}, static_cast<size_t>(length));
}

Taps picking(Span span, size_t input_length) {
  Taps taps(input_length);
  taps.reserve(static_cast<size_t>(span.length));
  for (int64_t i = span.first; i < span.end(); ++i) taps.add_pick(i);
  return taps;
}

Taps composed(const Taps& first, const Taps& second) {
  Taps both(first.input_length());
  both.reserve(second.output_length());
  std::vector<double> weights;
  for (size_t output = 0; output < second.output_length(); ++output) {
    const Taps::Window outer = second[output];
    size_t begin = first.input_length();
    for (size_t k = 0; k < outer.weights.size(); ++k)
      begin = std::min(begin, first[outer.first + k].first);
    weights.clear();
    for (size_t k = 0; k < outer.weights.size(); ++k) {
      const Taps::Window inner = first[outer.first + k];
      size_t at = inner.first - begin;
      weights.resize(std::max(weights.size(), at + inner.weights.size()));
      for (const double weight : inner.weights) weights[at++] += outer.weights[k] * weight;
    }
    both.add(begin, weights);
  }
  return both;
}

StagePtr cropped_input(const TensorSpec& image, const Rectangle& crop) {
  StagePtr stage = input_stage(0, image);
  const size_t row = static_cast<size_t>(image.dims[1]) * kPixelBytes;
  const auto slice = [&](size_t whole, size_t unit, Span span) {
    stage = sliced({stage, whole}, static_cast<size_t>(span.first) * unit,
                   static_cast<size_t>(span.length) * unit);
  };
  slice(row, kPixelBytes, span_of(crop, 1));
  slice(static_cast<size_t>(stage->size), static_cast<size_t>(crop.width) * kPixelBytes,
        span_of(crop, 0));
  return stage;
}

StagePtr mapped_pixels(const char* name, StagePtr source, PixelKernel* kernel, size_t bytes) {
  return std::make_shared<PixelStage>(name, std::move(source), kernel, bytes);
}

}  // namespace tensorwarp
