// Short runs are moved a vector at a time, by a table of byte shuffles.
#include <algorithm>
#include <array>
#include <numeric>

#include "copy/stages.h"
#include "core/shape.h"
#include "kernels/kernels.h"
#include "stream/columns.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

using OriginOf = std::function<Origin(size_t)>;
using Sources = std::array<const std::byte*, ShuffleTable::kMaxSources>;

// The vectors that a table is for.
struct Lanes {
  size_t count = kBlockBytes;
  size_t bytes = 1;

  size_t vector_bytes() const { return count * bytes; }
};

// The table that treats `rows` rows as one.
class Program {
 public:
  Program() = default;
  Program(std::span<const Part> parts, size_t row, size_t rows, Lanes lanes,
          const OriginOf& origin_of)
      : lanes_(lanes),
        rows_(rows),
        row_bytes_(row * rows),
        source_count_(parts.size()),
        kernel_(kernels().shuffle(parts.size(), lanes.bytes)) {
    for (size_t i = 0; i < parts.size(); ++i) pitches_[i] = parts[i].run * rows;
    const auto origin_in_group = [&](size_t byte) {
      Origin origin = origin_of(byte % row);
      origin.offset += byte / row * parts[origin.part].run;
      return origin;
    };
    loads_.reserve(divide_up(row_bytes_, lanes.vector_bytes()) * parts.size());
    for (size_t byte = 0; byte < row_bytes_;) byte = add_block(byte, origin_in_group);
    columns_ = Columns::of(loads_, parts.size(), 1, lanes.vector_bytes(), row_bytes_, kernels());
  }

  // Moves as many whole groups as `rows` holds, and returns how many rows that was.
  size_t run(Sources& sources, size_t rows, std::byte* to) const {
    const size_t groups = rows / rows_;
    const auto after = [&](size_t done) {
      Sources later;
      for (size_t i = 0; i < later.size(); ++i) later[i] = sources[i] + done * pitches_[i];
      return later;
    };
    columns_.write({sources[0], pitches_[0], to, row_bytes_, groups},
                   [&](Blocks blocks, const Rows& some, size_t done) {
                     kernel_({loads_.data(), pitches_}, blocks, after(done).data(), some);
                   });
    sources = after(groups);
    return groups * rows_;
  }

  size_t bytes() const { return loads_.size() * sizeof(ShuffleTable::Load); }

 private:
  // Takes bytes from `first` on for as long as one load from each source can serve them.
  size_t add_block(size_t first, const auto& origin_of) {
    struct Extent {
      size_t low = SIZE_MAX;
      size_t high = 0;
    };
    std::array<Extent, ShuffleTable::kMaxSources> extents;
    std::array<Origin, kBlockBytes> origins;
    size_t count = 0;
    for (; count < lanes_.count && first + count * lanes_.bytes < row_bytes_; ++count) {
      const Origin origin = origins[count] = origin_of(first + count * lanes_.bytes);
      const Extent wider = {std::min(extents[origin.part].low, origin.offset),
                            std::max(extents[origin.part].high, origin.offset)};
      if (wider.high - wider.low >= lanes_.vector_bytes()) break;
      extents[origin.part] = wider;
    }
    for (size_t part = 0; part < source_count_; ++part) {
      ShuffleTable::Load& load = loads_.emplace_back();
      load.from = static_cast<uint32_t>(std::min(extents[part].low, extents[part].high));
      load.to = static_cast<uint32_t>(first);
      load.shuffle.fill(ShuffleTable::kZero);
      for (size_t i = 0; i < count; ++i) {
        if (origins[i].part != part) continue;
        load.shuffle[i] = static_cast<uint8_t>((origins[i].offset - load.from) / lanes_.bytes);
      }
    }
    return first + count * lanes_.bytes;
  }

  Lanes lanes_;
  size_t rows_ = 1;
  size_t row_bytes_ = 0;
  size_t source_count_ = 0;
  std::array<size_t, ShuffleTable::kMaxSources> pitches_ = {};
  ShuffleKernel* kernel_ = nullptr;
  Columns columns_;
  std::vector<ShuffleTable::Load> loads_;
};

class ShuffleStage final : public Stage {
 public:
  ShuffleStage(std::span<const Part> parts, size_t row, Lanes lanes, const OriginOf& origin_of)
      : single_(parts, row, 1, lanes, origin_of) {
    const uint64_t rows = parts[0].stage->size / parts[0].run;
    const size_t vector = lanes.vector_bytes();
    // Short rows are taken several at a time, so that they fill whole vectors.
    const size_t group = round_up(divide_up(3 * vector, row), vector / std::gcd(row, vector));
    grouped_rows_ = row < 8 * vector && group > 1 && rows >= 4 * group ? group : 0;
    if (grouped_rows_ > 0) grouped_ = Program(parts, row, group, lanes, origin_of);

    size_t longest = row;
    for (const Part& part : parts) longest = std::max(longest, part.run);
    const size_t together =
        longest > 4 * kBandBytes ? 1 : Columns::kLongRows * std::max<size_t>(grouped_rows_, 1);
    band_rows_ = std::max<size_t>(kBandBytes / longest / together, 1) * together;

    name = "shuffle";
    size = rows * row;
    grain = row;
    batch = band_rows_ * row;
    cycles = kCyclesPerByte * static_cast<double>(size * (parts.size() + 1));
    table_bytes = single_.bytes() + grouped_.bytes();
    for (const Part& part : parts) {
      runs_[sources.size()] = part.run;
      sources.push_back({part.stage, {.reach = band_rows_ * part.run, .overreads = true}});
    }
  }

  void produce(Stream* streams, Range range, Place to) const override {
    const uint64_t first = range.begin / grain;
    const size_t count = range.size / grain;
    for (size_t done = 0; done < count; done += band_rows_) {
      const size_t rows = std::min(band_rows_, count - done);
      Sources from = {};
      for (size_t i = 0; i < sources.size(); ++i) {
        from[i] = streams[i].read({(first + done) * runs_[i], rows * runs_[i]});
      }
      std::byte* at = to.address() + done * grain;
      const size_t moved = grouped_rows_ > 0 ? grouped_.run(from, rows, at) : 0;
      single_.run(from, rows - moved, at + moved * grain);
    }
  }

 private:
  Program single_;
  Program grouped_;
  size_t grouped_rows_;
  size_t band_rows_;
  std::array<size_t, ShuffleTable::kMaxSources> runs_ = {};
};

}  // namespace

std::shared_ptr<Stage> shuffled(std::span<const Part> parts, size_t row, size_t unit,
                                const OriginOf& origin_of) {
  constexpr size_t kWord = 4;
  const size_t vector = kernels().vector_bytes;
  const Lanes lanes =
      vector > kBlockBytes && unit % kWord == 0 ? Lanes{vector / kWord, kWord} : Lanes();
  return std::make_shared<ShuffleStage>(parts, row, lanes, origin_of);
}

}  // namespace tensorwarp
