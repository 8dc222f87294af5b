#include <algorithm>

#include "copy/stages.h"
#include "kernels/kernels.h"
#include "stream/stream.h"
#include "stream/window_stage.h"

namespace tensorwarp {
namespace {

class SliceStage final : public RowStage {
 public:
  SliceStage(const Part& source, size_t offset, size_t bytes)
      : RowStage("slice", source.stage, source.run, bytes),
        kernel_(kernels().repeat),
        offset_(offset) {
    cycles = kCyclesPerByte * static_cast<double>(size);
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    kernel_({from + offset_, source_row_, to, grain, rows}, grain, 1);
  }

  RepeatKernel* kernel_;
  size_t offset_;
};

// Never reads what it leaves out.
class LongSliceStage final : public Stage {
 public:
  LongSliceStage(const Part& source, size_t offset, size_t bytes)
      : pitch_(source.run), offset_(offset), run_(bytes) {
    name = "long slice";
    size = source.stage->size / pitch_ * run_;
    forwards = true;
    cycles = kCyclesPerByte * static_cast<double>(size);
    sources = {{source.stage, {.reach = source.stage->input ? 0 : kBandBytes}}};
  }

  void produce(Stream* streams, Range range, Place to) const override {
    for (size_t done = 0, piece = 0; done < range.size; done += piece) {
      const uint64_t at = range.begin + done;
      const auto within = static_cast<size_t>(at % run_);
      piece = std::min(range.size - done, run_ - within);
      streams->write({at / run_ * pitch_ + offset_ + within, piece}, to + done);
    }
  }

 private:
  size_t pitch_;
  size_t offset_;
  size_t run_;
};

// Whether indices[i] is first + i / times throughout.
bool counts_up(std::span<const uint32_t> indices, size_t times) {
  for (size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] != indices[0] + i / times) return false;
  }
  return true;
}

}  // namespace

StagePtr sliced(const Part& source, size_t offset, size_t size) {
  if (size == source.run) return source.stage;
  if (source.run >= kLongRun) return std::make_shared<LongSliceStage>(source, offset, size);
  return std::make_shared<SliceStage>(source, offset, size);
}

StagePtr picked(Part source, size_t length, std::span<const uint32_t> indices) {
  const size_t run = source.run;
  if (indices[0] == 0 && indices.size() % length == 0 &&
      counts_up(indices, indices.size() / length)) {
    return repeated(std::move(source), indices.size() / length);
  }
  const uint64_t source_row = uint64_t{run} * length;
  const uint64_t row = uint64_t{run} * indices.size();
  const bool rows_fit = std::max(source_row, row) < INT32_MAX;
  if (rows_fit && row >= kBlockBytes && counts_up(indices, 1)) {
    return sliced({source.stage, run * length}, run * indices[0], run * indices.size());
  }
  if (rows_fit && run < kBlockBytes) {
    const Part rows = {source.stage, run * length};
    return shuffled({&rows, 1}, run * indices.size(), run,
                    [&](size_t byte) { return Origin{0, indices[byte / run] * run + byte % run}; });
  }

  std::vector<BlendTable::Window> windows;
  windows.reserve(indices.size());
  for (const uint32_t index : indices) windows.push_back({index, 1, 0});
  auto stage = std::make_shared<WindowStage>("pick", std::move(source.stage),
                                             WindowStage::Shape{length, run, run, run},
                                             kernels().pick, std::move(windows));
  stage->cycles = kCyclesPerByte * static_cast<double>(stage->size);
  return stage;
}

}  // namespace tensorwarp
