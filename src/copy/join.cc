#include <algorithm>
#include <array>
#include <numeric>

#include "copy/stages.h"
#include "kernels/kernels.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

class JoinStage final : public Stage {
 public:
  JoinStage(std::span<const Part> parts, uint64_t rows) : kernel_(kernels().repeat) {
    starts_.push_back(0);
    for (const Part& part : parts) starts_.push_back(starts_.back() + part.run);
    const size_t row = starts_.back();
    // With one row, even short runs take only one transfer each.
    forwards = row / parts.size() >= kLongRun || rows == 1;
    band_rows_ = std::max<size_t>(kBandBytes / row, 1);

    name = forwards ? "long join" : "join";
    size = rows * row;
    grain = forwards ? 1 : row;
    cycles = kCyclesPerByte * static_cast<double>(size) + static_cast<double>(rows * parts.size());
    for (const Part& part : parts) {
      const size_t reach = !forwards ? band_rows_ * part.run : part.stage->input ? 0 : kBandBytes;
      sources.push_back({part.stage, {.reach = reach}});
    }
  }

  void produce(Stream* streams, Range range, Place to) const override {
    if (forwards) return forward(streams, range, to);
    const uint64_t first = range.begin / grain;
    const size_t count = range.size / grain;
    for (size_t done = 0; done < count; done += band_rows_) {
      const size_t rows = std::min(band_rows_, count - done);
      for (size_t i = 0; i < sources.size(); ++i) {
        const size_t run = starts_[i + 1] - starts_[i];
        const std::byte* from = streams[i].read({(first + done) * run, rows * run});
        kernel_({from, run, to.address() + done * grain + starts_[i], grain, rows}, run, 1);
      }
    }
  }

 private:
  void forward(Stream* streams, Range range, Place to) const {
    uint64_t row = range.begin / starts_.back();
    auto column = static_cast<size_t>(range.begin % starts_.back());
    auto i = static_cast<size_t>(std::ranges::upper_bound(starts_, column) - starts_.begin() - 1);
    for (size_t done = 0; done < range.size;) {
      const size_t piece = std::min(range.size - done, starts_[i + 1] - column);
      const size_t run = starts_[i + 1] - starts_[i];
      streams[i].write({row * run + (column - starts_[i]), piece}, to + done);
      done += piece;
      if (++i == sources.size()) {
        i = 0;
        ++row;
      }
      column = starts_[i];
    }
  }

  RepeatKernel* kernel_;
  std::vector<size_t> starts_;  // Of each part within a row, and then the row's end.
  size_t band_rows_;
};

class InterleaveStage final : public Stage {
 public:
  static bool suits(std::span<const Part> parts) {
    const size_t run = parts[0].run;
    return parts.size() > 1 && parts.size() <= kMostPlanes && run <= 4 && run != 3 &&
           std::ranges::all_of(parts, [&](const Part& part) { return part.run == run; });
  }

  explicit InterleaveStage(std::span<const Part> parts)
      : kernel_(kernels().interleave(parts.size(), parts[0].run)) {
    name = "interleave";
    size = parts[0].stage->size * parts.size();
    grain = parts[0].run * parts.size();
    cycles = kCyclesPerByte * static_cast<double>(size);
    for (const Part& part : parts)
      sources.push_back({part.stage, {.reach = kStripBytes, .overreads = true}});
  }

  void produce(Stream* streams, Range range, Place to) const override {
    const size_t count = sources.size();
    for (size_t done = 0; done < range.size / count; done += kStripBytes) {
      const Range strip = {range.begin / count + done,
                           std::min(kStripBytes, range.size / count - done)};
      std::array<const std::byte*, kMostPlanes> planes;
      for (size_t i = 0; i < count; ++i) planes[i] = streams[i].read(strip);
      kernel_(planes.data(), strip.size, to.address() + done * count);
    }
  }

 private:
  static constexpr size_t kMostPlanes = 4;
  static constexpr size_t kStripBytes = kBandBytes / 2;

  InterleaveKernel* kernel_;
};

class FillStage final : public Stage {
 public:
  FillStage(std::span<const std::byte> element, uint64_t bytes) : kernel_(kernels().repeat) {
    std::ranges::copy(element, element_.begin());
    name = "fill";
    size = bytes;
    grain = element.size();
  }

  void produce(Stream*, Range range, Place to) const override {
    kernel_({element_.data(), 0, to.address(), 0, 1}, grain, range.size / grain);
  }

 private:
  RepeatKernel* kernel_;
  std::array<std::byte, kBlockBytes> element_ = {};
};

// Joins neighbours with short runs by shuffles, which move several rows in each vector.
std::vector<Part> with_short_runs_merged(std::span<const Part> parts) {
  std::vector<Part> merged;
  while (!parts.empty()) {
    size_t count = 1;
    size_t row = parts[0].run;
    size_t unit = row;
    while (count < std::min(parts.size(), ShuffleTable::kMaxSources) &&
           row + parts[count].run <= 2 * kBlockBytes) {
      unit = std::gcd(unit, parts[count].run);
      row += parts[count++].run;
    }
    const auto origin_of = [&](size_t byte) {
      Origin origin = {0, byte};
      while (origin.offset >= parts[origin.part].run) origin.offset -= parts[origin.part++].run;
      return origin;
    };
    merged.push_back(count > 1 ? Part{shuffled(parts.first(count), row, unit, origin_of), row}
                               : parts[0]);
    parts = parts.subspan(count);
  }
  return merged;
}

}  // namespace

StagePtr joined(std::vector<Part> parts) {
  const uint64_t rows = parts[0].stage->size / parts[0].run;
  if (InterleaveStage::suits(parts)) return std::make_shared<InterleaveStage>(parts);
  constexpr uint64_t kRowsWorthTables = 64;
  for (size_t before = 0; rows >= kRowsWorthTables && before != parts.size();) {
    before = parts.size();
    parts = with_short_runs_merged(parts);
  }
  if (parts.size() == 1) return parts[0].stage;
  return std::make_shared<JoinStage>(parts, rows);
}

StagePtr padded(Part source, size_t before, size_t after, std::span<const std::byte> element) {
  const uint64_t rows = source.stage->size / source.run;
  std::vector<Part> parts;
  if (before > 0) parts.push_back({filled(element, rows * before), before});
  parts.push_back(std::move(source));
  if (after > 0) parts.push_back({filled(element, rows * after), after});
  return joined(std::move(parts));
}

StagePtr filled(std::span<const std::byte> element, uint64_t size) {
  return std::make_shared<FillStage>(element, size);
}

}  // namespace tensorwarp
