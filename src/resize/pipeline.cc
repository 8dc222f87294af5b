// Decides the order of a resize's passes and the numbers that they work in.
#include "resize/pipeline.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "copy/stages.h"
#include "core/shape.h"
#include "kernels/kernels.h"
#include "resize/filter_stages.h"
#include "stream/convert.h"

namespace tensorwarp {
namespace {

// A float32 sum of more taps than this could miss the promised accuracy.
constexpr size_t kMaxFloat32Taps = 256;

uint64_t elements_inside(const Dims& dims, size_t axis) {
  uint64_t count = 1;
  for (size_t i = axis + 1; i < dims.size(); ++i) count *= static_cast<uint64_t>(dims[i]);
  return count;
}

// A tensor on its way through the passes.
struct Flow {
  StagePtr stage;
  Dims dims;

  // What lies inside `axis`, whatever the size of an element is by now.
  Part inside(size_t axis) const {
    uint64_t runs = 1;
    for (size_t i = 0; i <= axis; ++i) runs *= static_cast<uint64_t>(dims[i]);
    return {stage, checked_row(stage->size / runs)};
  }

  size_t along(size_t axis, size_t length) const {
    return checked_row(uint64_t{inside(axis).run} * length);
  }

  void advance(StagePtr next, size_t axis, size_t length) {
    stage = std::move(next);
    dims[axis] = static_cast<int64_t>(length);
  }

  void pick(size_t axis, const Taps& taps) {
    std::vector<uint32_t> indices(taps.output_length());
    for (size_t i = 0; i < indices.size(); ++i) indices[i] = static_cast<uint32_t>(taps[i].first);
    advance(picked(inside(axis), taps.input_length(), indices), axis, indices.size());
  }

  void filter(size_t axis, const Weights& weights) {
    advance(filtered(stage, weights, elements_inside(dims, axis)), axis,
            weights.taps.output_length());
  }

  void slice(size_t axis, size_t first, size_t length) {
    const Part rows = {stage, along(axis, static_cast<size_t>(dims[axis]))};
    advance(sliced(rows, along(axis, first), along(axis, length)), axis, length);
  }

  void pad(size_t axis, size_t before, size_t after, std::span<const std::byte> element) {
    const auto length = static_cast<size_t>(dims[axis]);
    advance(padded({stage, along(axis, length)}, along(axis, before), along(axis, after), element),
            axis, before + length + after);
  }
};

struct Pass {
  AxisResampling* axis;
  bool picks;
};

bool only_picks(const AxisResampling& axis) {
  // OpenCV truncates each of two products even where both read the same sample.
  return axis.taps.only_picks() &&
         std::ranges::all_of(axis.first_weights, [](double w) { return w == 0 || w == 1; });
}

double total_cycles(std::span<const Pass> passes, TensorSpec spec, Arithmetic arithmetic) {
  double elements = static_cast<double>(product(spec.dims));
  double total = 0;
  for (const auto [axis, picks] : passes) {
    const Taps& taps = axis->taps;
    const uint64_t inner = elements_inside(spec.dims, axis->axis);
    const auto outer = static_cast<uint64_t>(
        std::min(elements / static_cast<double>(inner * taps.input_length()), 0x1p32));
    elements *=
        static_cast<double>(taps.output_length()) / static_cast<double>(taps.input_length());
    spec.dims[axis->axis] = static_cast<int64_t>(taps.output_length());
    const auto run = static_cast<double>(inner * size_of(spec.type));
    const double copying =
        (run < kBlockBytes ? 4 : 1) * kCyclesPerByte * static_cast<double>(size_of(spec.type));
    total +=
        elements *
        (picks ? copying
               : cheapest_kernel(taps, std::max<uint64_t>(outer, 1), inner, arithmetic).cycles);
  }
  return total;
}

// Shrinking goes first and the dear innermost pass where rows are fewest, as far as swapping
// neighbours can find. A library's own rounding fixes the order of its filters.
std::vector<Pass> ordered_passes(Resampling& resampling, const TensorSpec& input,
                                 Arithmetic arithmetic) {
  std::vector<Pass> passes;
  passes.reserve(resampling.axes.size());
  for (AxisResampling& axis : resampling.axes) passes.push_back({&axis, only_picks(axis)});
  double best = total_cycles(passes, input, arithmetic);
  for (bool improved = true; std::exchange(improved, false);) {
    for (size_t i = 1; i < passes.size(); ++i) {
      if (resampling.rounding != Rounding::exact && !passes[i - 1].picks && !passes[i].picks)
        continue;
      std::swap(passes[i - 1], passes[i]);
      const double cycles = total_cycles(passes, input, arithmetic);
      if (cycles < best) {
        best = cycles;
        improved = true;
      } else {
        std::swap(passes[i - 1], passes[i]);
      }
    }
  }
  return passes;
}

Taps identity(size_t length) {
  Taps taps(length);
  for (size_t i = 0; i < length; ++i) taps.add_pick(static_cast<int64_t>(i));
  return taps;
}

// The filtering passes, in order, and the type that the first reads and the last writes.
struct Filters {
  Type type;
  std::vector<Weights> weights;
};

Filters filters_of(std::span<const Pass> passes, const Resampling& resampling, bool bytes) {
  std::vector<AxisResampling*> axes;
  for (const Pass& pass : passes) {
    if (!pass.picks) axes.push_back(pass.axis);
  }
  Filters filters = {Type::uint8, {}};
  if (bytes && resampling.rounding != Rounding::exact) {
    for (const AxisResampling* axis : axes) {
      filters.weights.push_back(resampling.rounding == Rounding::pillow ? like_pillow(axis->taps)
                                : axis->first_weights.empty()
                                    ? like_opencv_width(axis->taps, axes.size() > 1)
                                    : like_opencv_height(*axis));
    }
    return filters;
  }
  if (bytes) {
    if (auto weights = fixed_point(axes)) return {Type::uint8, std::move(*weights)};
  }
  filters.type = working_type(resampling.input.type);
  for (const AxisResampling* axis : axes) {
    if (axis->taps.widest() > kMaxFloat32Taps) filters.type = Type::float64;
  }
  const Arithmetic arithmetic = filters.type == Type::float32 ? Arithmetic::f32 : Arithmetic::f64;
  for (AxisResampling* axis : axes) filters.weights.push_back({arithmetic, std::move(axis->taps)});
  return filters;
}

// `value` as one element, converted like any result.
std::vector<std::byte> element_of(double value, Type type) {
  std::array<std::array<std::byte, kSlack>, 2> buffers = {};
  if (type == Type::boolean) return {static_cast<std::byte>(value != 0 && value == value)};
  std::memcpy(buffers[0].data(), &value, sizeof(value));
  Type held = Type::float64;
  for (const Type next : {working_type(type), type}) {
    if (next == held) continue;
    kernels().convert(std::exchange(held, next), next)(buffers[0].data(), 1, buffers[1].data());
    buffers[0] = buffers[1];
  }
  return {buffers[0].begin(), buffers[0].begin() + static_cast<ptrdiff_t>(size_of(type))};
}

// Earlier passes would otherwise work on the whole of an inner axis that is mostly cropped away.
void drop_unread_columns(Flow& flow, Resampling& resampling) {
  for (AxisResampling& axis : resampling.axes) {
    const size_t read = axis.taps.end_read() - axis.taps.first_read();
    const bool has_outer_pass = std::ranges::any_of(
        resampling.axes, [&](const AxisResampling& other) { return other.axis < axis.axis; });
    if (!has_outer_pass || read > axis.taps.input_length() / 4 * 3) continue;
    flow.slice(axis.axis, axis.taps.first_read(), read);
    axis.taps = axis.taps.cropped();
  }
}

}  // namespace

StagePtr resampled(StagePtr source, Resampling resampling) {
  const Type from = resampling.input.type;
  const Type to = resampling.output.type;
  const std::vector<std::byte> fill = element_of(resampling.fill, to);
  for (const AxisResampling& axis : resampling.axes) {
    if (axis.taps.widest() == 0) return filled(fill, product(resampling.output.dims) * fill.size());
  }

  Flow flow = {std::move(source), resampling.input.dims};
  drop_unread_columns(flow, resampling);
  const bool bytes = size_of(from) == 1 && from == to;
  const Arithmetic typical = !bytes                                    ? Arithmetic::f32
                             : resampling.rounding == Rounding::pillow ? Arithmetic::pillow
                                                                       : Arithmetic::i16_to_i16;
  const std::vector<Pass> passes = ordered_passes(resampling, {from, flow.dims}, typical);
  const Filters filters = filters_of(passes, resampling, bytes);

  Type type = from;
  const auto convert = [&](Type next) {
    flow.stage = converted(flow.stage, std::exchange(type, next), next);
  };
  size_t done = 0;
  for (const auto [axis, picks] : passes) {
    if (picks) {
      flow.pick(axis->axis, axis->taps);
      continue;
    }
    const Weights& weights = filters.weights[done];
    convert(filters.type);
    if (done == 0 && weights.arithmetic == Arithmetic::opencv) {
      // It reads the 16-bit rows of a pass along the width, even one that changes nothing.
      flow.filter(axis->axis, like_opencv_width(identity(weights.taps.input_length()), true));
    }
    flow.filter(axis->axis, weights);
    if (++done == filters.weights.size()) convert(to);
  }
  convert(to);

  for (const AxisResampling& axis : resampling.axes) {
    if (axis.fill_before + axis.fill_after == 0) continue;
    flow.pad(axis.axis, axis.fill_before, axis.fill_after, fill);
  }
  return flow.stage;
}

}  // namespace tensorwarp
