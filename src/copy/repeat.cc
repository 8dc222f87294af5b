#include <algorithm>
#include <bit>

#include "copy/stages.h"
#include "kernels/kernels.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

// The copies of one run fit in a band.
class RepeatStage final : public RowStage {
 public:
  RepeatStage(const Part& source, size_t times)
      : RowStage("repeat", source.stage, source.run, source.run * times),
        kernel_(kernels().repeat),
        times_(times) {
    cycles = kCyclesPerByte * static_cast<double>(size);
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    kernel_({from, source_row_, to, grain, rows}, source_row_, times_);
  }

  RepeatKernel* kernel_;
  size_t times_;
};

// Doubles each short run and repeats each row in one pass, as upsampling by 2 does.
class DoubleStage final : public RowStage {
 public:
  DoubleStage(const Part& runs, size_t source_row, size_t times)
      : RowStage("double", runs.stage, source_row, 2 * source_row * times),
        kernel_(kernels().double_runs(runs.run)),
        times_(times) {
    cycles = kCyclesPerByte * static_cast<double>(size);
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    kernel_({from, source_row_, to, grain, rows}, times_);
  }

  DoubleKernel* kernel_;
  size_t times_;
};

// The copies of one run do not fit in a band, so a range may start and end among them.
class LongRepeatStage final : public Stage {
 public:
  LongRepeatStage(const Part& source, size_t times)
      : kernel_(kernels().repeat),
        run_(source.run),
        copies_(uint64_t{source.run} * times),
        // Holding a run that overflows the cache saves nothing, and neither does holding an
        // input's.
        holds_run_(source.run < kLongRun ||
                   (source.run <= 64 * kBandBytes && !source.stage->input)) {
    name = "long repeat";
    size = source.stage->size * times;
    forwards = run_ >= kLongRun;
    grain = forwards ? 1 : run_;
    cycles = kCyclesPerByte * static_cast<double>(size);
    const uint64_t reach = holds_run_ ? run_ : source.stage->input ? 0 : kBandBytes;
    sources = {{source.stage, {.reach = reach, .overreads = !forwards}}};
  }

  void produce(Stream* streams, Range range, Place to) const override {
    for (size_t done = 0, piece = 0; done < range.size; done += piece) {
      const uint64_t at = range.begin + done;
      const Range run = {at / copies_ * run_, run_};
      const auto within = static_cast<size_t>(at % run_);
      const uint64_t most = forwards ? run_ - within : copies_ - at % copies_;
      piece = static_cast<size_t>(std::min<uint64_t>(range.size - done, most));
      if (!forwards) {
        kernel_({streams->read(run), 0, to.address() + done, 0, 1}, run_, piece / run_);
      } else if (holds_run_) {
        transfer(streams->read(run) + within, piece, to + done);
      } else {
        streams->write({run.begin + within, piece}, to + done);
      }
    }
  }

 private:
  RepeatKernel* kernel_;
  size_t run_;
  uint64_t copies_;
  bool holds_run_;
};

}  // namespace

StagePtr repeated(Part source, size_t times) {
  if (times == 1) return source.stage;
  const uint64_t copies = uint64_t{source.run} * times;
  const size_t doubled = source.stage->doubled_run;
  if (doubled > 0 && source.run % (2 * doubled) == 0 && source.run >= 2 * kBlockBytes &&
      copies <= 2 * kBandBytes) {
    return std::make_shared<DoubleStage>(Part{source.stage->sources[0].stage, doubled},
                                         source.run / 2, times);
  }
  if (source.run < kBlockBytes && copies <= 3 * kBlockBytes) {
    auto stage = shuffled({&source, 1}, source.run * times, source.run,
                          [&](size_t byte) { return Origin{0, byte % source.run}; });
    if (times == 2 && std::has_single_bit(source.run)) stage->doubled_run = source.run;
    return stage;
  }
  if (source.run < kLongRun && copies <= kBandBytes) {
    return std::make_shared<RepeatStage>(source, times);
  }
  return std::make_shared<LongRepeatStage>(source, times);
}

}  // namespace tensorwarp
