// A plan is a tree of stages. Each stands for a whole tensor, in row-major order, but computes only
// the part that is asked for, from parts of its sources. So no intermediate tensor ever exists.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stream/place.h"

namespace tensorwarp {

// How much a stage handles at a time: enough to hide the cost of a call, and few enough bytes for
// what one stage wrote to be in the first-level cache when the next reads it.
inline constexpr size_t kBandBytes = 16UZ << 10;

// Inputs larger than this are not expected to be in the cache.
inline constexpr size_t kCachedBytes = 4UZ << 20;

// Bytes of a stage. One that is never stored whole may have more of them than a size_t can count.
struct Range {
  uint64_t begin;
  size_t size;

  uint64_t end() const { return begin + size; }
};

// How a stage will read one of its sources.
struct Demand {
  uint64_t reach = 0;      // The largest single read.
  bool overreads = false;  // Its kernel needs kSlack.
  bool overlaps = false;   // A read often starts within the one before.
  bool jumps = false;      // Its kernel goes back and forth between rows.
  bool skips = false;      // Much is never read, so nothing should be computed ahead.
};

class Stage;
class Stream;
using StagePtr = std::shared_ptr<const Stage>;

class Stage {
 public:
  struct Source {
    StagePtr stage;
    Demand demand;
  };

  virtual ~Stage() = default;

  // Writes `range`, which is whole grains. `streams` holds one stream for each source.
  // `to` is addressable unless the stage forwards.
  virtual void produce(Stream* streams, Range range, Place to) const = 0;

  // These three cover the sources too.
  std::string describe() const;
  double total_cycles() const;
  size_t total_table_bytes() const;

  const char* name = "";
  std::vector<Source> sources;
  std::optional<size_t> input;  // For a leaf that is one of the operator's inputs.
  uint64_t size = 0;
  size_t grain = 1;
  size_t batch = kBandBytes;  // How much is worth producing at once.
  bool forwards = false;      // It only moves long runs, so they need not pass through memory.
  size_t doubled_run = 0;     // Set if all it does is write each run of this many bytes twice.
  double cycles = 0;          // A rough cost, which decides whether threads pay.
  size_t table_bytes = 0;
};

// The operator's input number `index`.
StagePtr input_stage(size_t index, const TensorSpec& spec);

// The bytes in a row of an intermediate tensor, refused if it could never be held in memory.
size_t checked_row(uint64_t bytes);

// A stage each of whose rows comes from the same row of its one source.
class RowStage : public Stage {
 public:
  void produce(Stream* streams, Range range, Place to) const final;

 protected:
  RowStage(const char* kind, StagePtr source, size_t source_row, size_t row);
  virtual void map(const std::byte* from, size_t rows, std::byte* to) const = 0;

  uint64_t row_count() const { return size / grain; }

  size_t source_row_;

 private:
  size_t band_rows_;
};

}  // namespace tensorwarp
