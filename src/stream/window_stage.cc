#include "stream/window_stage.h"

#include <algorithm>

#include "stream/stream.h"

namespace tensorwarp {
namespace {

// Asking for shorter rows one by one costs more than reading those between them.
constexpr size_t kSkippableRow = 1024;

}  // namespace

WindowStage::WindowStage(const char* kind, StagePtr source, Shape shape, BlendKernel* kernel,
                         std::vector<BlendTable::Window> windows, Buffer weights, Rescale rescale)
    : shape_(shape),
      kernel_(kernel),
      windows_(std::move(windows)),
      weights_(std::move(weights)),
      table_{windows_.data(), weights_.data(), rescale} {
  size_t widest = 0;
  uint64_t rows_read = 0;
  size_t first_row = shape.length;
  size_t end_row = 0;
  for (const BlendTable::Window& window : windows_) {
    widest = std::max<size_t>(widest, window.count);
    rows_read += window.count;
    first_row = std::min<size_t>(first_row, window.first);
    end_row = std::max<size_t>(end_row, window.first + window.count);
  }
  // Two long windows at a time can share their loads.
  band_rows_ =
      std::max({widest > 4 ? widest * 3 / 2 + 2 : widest, kBandBytes / shape.source_row, 1UZ});

  name = kind;
  size = source->size / shape.source_row / shape.length * windows_.size() * shape.row;
  grain = shape.row;
  table_bytes = windows_.size() * sizeof(BlendTable::Window) + weights_.size();
  const Demand demand = {
      .reach = uint64_t{band_rows_} * shape.source_row,
      .overreads = shape.source_row < 2 * kAlignment,
      .overlaps = widest > 1,
      .jumps = widest > 1,
      .skips =
          shape.source_row >= kSkippableRow && 4 * rows_read < 3 * uint64_t{end_row - first_row},
  };
  sources = {{std::move(source), demand}};
}

// As many outputs as one read can serve.
WindowStage::Band WindowStage::band_from(size_t first, size_t max_outputs) const {
  const bool skips = sources[0].demand.skips;
  if (shape_.length <= band_rows_ && !skips) return {max_outputs, 0, shape_.length};
  Band band = {1, windows_[first].first, windows_[first].first + windows_[first].count};
  for (; band.outputs < max_outputs; ++band.outputs) {
    const BlendTable::Window& next = windows_[first + band.outputs];
    const size_t first_row = std::min<size_t>(band.first_row, next.first);
    const size_t end_row = std::max<size_t>(band.end_row, next.first + next.count);
    if (end_row - first_row > band_rows_) break;
    if (skips && end_row - first_row > band.end_row - band.first_row + next.count) break;
    band.first_row = first_row;
    band.end_row = end_row;
  }
  return band;
}

void WindowStage::produce(Stream* streams, Range range, Place to) const {
  uint64_t plane = range.begin / grain / windows_.size();
  auto output = static_cast<size_t>(range.begin / grain - plane * windows_.size());
  std::byte* at = to.address();
  for (size_t left = range.size / grain; left > 0;) {
    const Band band = band_from(output, std::min(left, windows_.size() - output));
    const Range rows = {(plane * shape_.length + band.first_row) * shape_.source_row,
                        std::max<size_t>(band.end_row - band.first_row, 1) * shape_.source_row};
    kernel_(table_, output, band.first_row, shape_.width,
            {streams->read(rows), shape_.source_row, at, grain, band.outputs});
    at += band.outputs * grain;
    left -= band.outputs;
    output += band.outputs;
    if (output == windows_.size()) {
      output = 0;
      ++plane;
    }
  }
}

}  // namespace tensorwarp
