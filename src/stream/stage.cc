#include "stream/stage.h"

#include <algorithm>

#include "core/refusal.h"
#include "core/shape.h"
#include "stream/columns.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

// A Stream reads an input by itself.
struct InputStage final : Stage {
  void produce(Stream*, Range, Place) const override {}
};

}  // namespace

std::string Stage::describe() const {
  if (sources.size() == 1) return sources[0].stage->describe() + " > " + name;
  std::string parts;
  for (const Source& source : sources)
    parts += (parts.empty() ? "(" : ", ") + source.stage->describe();
  return parts.empty() ? name : parts + ") > " + name;
}

double Stage::total_cycles() const {
  double total = cycles;
  for (const Source& source : sources) total += source.stage->total_cycles();
  return total;
}

size_t Stage::total_table_bytes() const {
  size_t total = sizeof(Stage) + table_bytes;
  for (const Source& source : sources) total += source.stage->total_table_bytes();
  return total;
}

StagePtr input_stage(size_t index, const TensorSpec& spec) {
  auto stage = std::make_shared<InputStage>();
  stage->name = "input";
  stage->input = index;
  stage->grain = size_of(spec.type);
  stage->size = bytes_of(spec);
  stage->batch = 2 * kBandBytes;
  stage->forwards = true;
  return stage;
}

size_t checked_row(uint64_t bytes) {
  if (bytes > kMaxBytes) {
    refuse(ErrorCode::too_large,
           {"one row between passes would take ", bytes, " bytes; the limit is ", kMaxBytes});
  }
  return static_cast<size_t>(bytes);
}

RowStage::RowStage(const char* kind, StagePtr source, size_t source_row, size_t row)
    : source_row_(source_row) {
  // Kernels take several rows at a time, to share the loads of their tables.
  constexpr size_t kRows = Columns::kLongRows;
  const size_t longer = std::max(source_row, row);
  band_rows_ = longer <= kBandBytes / 2
                   ? std::max<size_t>(kBandBytes / longer / kRows, 1) * kRows
                   : std::clamp<size_t>(32 * kBandBytes / longer, 1, kRows / 2);
  name = kind;
  size = source->size / source_row * row;
  grain = row;
  batch = band_rows_ * row;
  sources = {{std::move(source),
              {.reach = band_rows_ * source_row,
               .overreads = true,
               .jumps = source_row >= 4 * kAlignment}}};
}

void RowStage::produce(Stream* streams, Range range, Place to) const {
  const uint64_t first = range.begin / grain;
  const size_t count = range.size / grain;
  for (size_t done = 0; done < count; done += band_rows_) {
    const size_t rows = std::min(band_rows_, count - done);
    map(streams->read({(first + done) * source_row_, rows * source_row_}), rows,
        to.address() + done * grain);
  }
}

}  // namespace tensorwarp
